// Which full solves to try for a position, and in what order.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/any_game.hpp"

namespace solve {

struct Need {
  /// False when a search will do, so that only a solve of modest cost is worth trying.
  bool table = true;
  /// Many positions will follow, so a solve from the start is better than one from here.
  bool many = false;
  std::optional<Storage> storage{};
};

struct Attempt {
  Storage storage;
  State root;
  /// Give up past this, even if there is more.
  std::uint64_t memory = UINT64_MAX;
};

/// There is at least one if a table is needed.
std::vector<Attempt> attempts_for(const AnyGame& game, const State& state, const Need& need);

/// The attempt's positions, and the tiers to solve: none stands for all.
struct Numbering {
  std::shared_ptr<const Space> space;
  std::vector<TierId> roots;
};

/// Throws ResourceError, at once if the game's own estimate is far past the budget. With
/// `spilling`, solved tiers need not stay in memory. Every rank of `cluster` calls it, with the
/// same memory.
Numbering number_positions(const AnyGame& game, const Attempt& attempt, const Budget& budget,
                           bool spilling = false, Cluster& cluster = alone());

}  // namespace solve
