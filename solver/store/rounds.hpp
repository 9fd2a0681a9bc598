// Cuts a wave into rounds that fit in memory, and deals each round's tiers to the processes.
#pragma once

#include <vector>

#include "solver/retrograde/plan.hpp"

namespace solve {

struct Round {
  /// By rank.
  std::vector<std::vector<TierId>> tiers;
  /// If so, every rank has the same one tier, and they solve it together.
  bool shared = false;
};

struct Capacity {
  int ranks = 1;
  int threads = 1;
  /// What one rank may hold of tiers and their scratch.
  std::uint64_t bytes = 0;
};

/// The scratch of some tiers, of which only one a thread runs at a time.
struct ScratchNeed {
  void add(const PlannedTier& tier) {
    total += tier.saving_scratch_bytes();
    largest = std::max(largest, tier.saving_scratch_bytes());
  }
  std::uint64_t bytes(int threads) const { return std::min(total, largest * threads); }

  std::uint64_t total = 0;
  std::uint64_t largest = 0;
};

/// `tiers` are independent, and come largest first. Every rank works out the same rounds.
std::vector<Round> rounds_for(const Space& space, const Plan& plan, std::span<const TierId> tiers,
                              Capacity capacity);

}  // namespace solve
