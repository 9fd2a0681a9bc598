// Which positions a strategy table lists.
#pragma once

#include <string>
#include <vector>

#include "solver/model/moves.hpp"
#include "solver/strategy/solution_tree.hpp"

namespace solve {

struct ListedPosition {
  std::string name;
  State state;
};

/// The position by its own name with `all`, and else its image with the least name.
ListedPosition listed_position(const AnyGame& game, const State& state, bool all);

struct StrategyRow {
  ListedPosition position;
  std::string move;
};

/// Our turns by name, when we play what `choose` gives and the opponent tries everything. Play is
/// not followed into the haven, if there is one.
std::vector<StrategyRow> strategy_rows(const AnyGame& game, const AndOrNode& root,
                                       const MoveChooser& choose, const Haven* haven, bool all,
                                       const Budget& budget);

}  // namespace solve
