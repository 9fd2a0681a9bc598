// Cuts a wave into rounds that fit in memory, and assigns each round's tiers to the processes.
#pragma once

#include <algorithm>
#include <vector>

#include "solver/retrograde/plan.hpp"

namespace solve {

struct Round {
  /// By rank.
  std::vector<std::vector<TierId>> tiers;
  /// In a spread round, every rank has the same one tier, and each holds a share of it.
  bool spread = false;
};

struct Capacity {
  int threads = 1;
  /// What one rank may hold of tiers and their scratch.
  std::uint64_t bytes = 0;
  /// How many threads may pack a piece at once.
  int packers = 1;
};

/// The working memory of some tiers, where each thread runs one tier at a time.
struct ScratchNeed {
  void add(std::uint64_t scratch) {
    total += scratch;
    largest = std::max(largest, scratch);
  }
  std::uint64_t bytes(int threads) const { return std::min(total, largest * threads); }

  std::uint64_t total = 0;
  std::uint64_t largest = 0;
};

/// `tiers` are independent, and come largest first. Every rank works out the same rounds.
std::vector<Round> rounds_for(const Plan& plan, std::span<const TierId> tiers, Capacity capacity);

}  // namespace solve
