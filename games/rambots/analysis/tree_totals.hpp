// The exact totals of an action-resolution tree, however large. The tree is expanded breadth first,
// one action at a time, and equal states merge in a transposition table that adds their counts.
#pragma once

#include <map>

#include "games/rambots/scenario.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

/// Combinations, by the goals that each robot has reached when the round ends.
using GoalCounts = std::map<Reached, Uint128>;

/// Every count but `outcomes` and `states` is of combinations: ways to fill all the programs.
struct TreeTotals {
  Uint128 combinations = 0;
  /// Distinct final states.
  std::uint64_t outcomes = 0;
  /// Distinct states on the way.
  std::uint64_t states = 0;
  GoalCounts by_goals;
  ByColour<std::array<Uint128, 64>> by_final_cell{};
};

/// With `goals`, final states are not kept: `outcomes` and `by_final_cell` are then meaningless.
enum class Detail { final_states, goals };

/// Throws ResourceError past the budget's memory or time.
TreeTotals count_tree(const Scenario& scenario, const Budget& budget,
                      Detail detail = Detail::final_states);

}  // namespace solve::rambots
