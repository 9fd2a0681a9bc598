// The optimisation problem behind a short sheet. Each chosen item raises demands, and each
// raised demand must be met by a chosen item. Items come in groups, and the fewest groups are
// sought, then the fewest items. The search is a heuristic, so a sheet may have a few more
// pictures than it needs.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/base/budget.hpp"

namespace solve {

struct ClosedSetProblem {
  using Ids = std::vector<std::uint32_t>;
  struct Item {
    std::uint32_t group = 0;
    /// With no repeats.
    Ids demands{};
  };

  std::vector<Item> items;
  /// For each demand, the items that meet it, with no repeats. It may have none.
  std::vector<Ids> options;
  /// Raised whatever is chosen.
  Ids first_demands;
};

/// Improves on `known`, a set of items that leaves no demand open, and returns the best that it
/// finds. It stops early if that will have far more than `most_groups`. One problem gives one
/// result. Throws Stopped when the budget expires.
ClosedSetProblem::Ids smaller_closed_set(const ClosedSetProblem& problem,
                                         const ClosedSetProblem::Ids& known,
                                         std::size_t most_groups, const Budget& budget);

}  // namespace solve
