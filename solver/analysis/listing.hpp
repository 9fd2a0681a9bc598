// Which positions a strategy table lists.
#pragma once

#include <string>
#include <vector>

#include "solver/analysis/strategy.hpp"
#include "solver/model/moves.hpp"
#include "solver/model/table.hpp"

namespace solve {

struct Listing {
  /// Every position, in place of one for each class.
  bool all = false;
  /// Not for a draw. Only the winner's turns, when the winner plays first_best_move and the loser
  /// anything.
  bool strategy = false;
};

struct ListedPosition {
  std::string name;
  State state;
};

/// The position by its own name with `all`, and else its image with the least name.
ListedPosition listed_position(const AnyGame& game, const State& state, bool all);

/// The first in notation order among the moves that are best by distance.
NamedMove first_best_move(const AnyGame& game, const Table& table, const State& state);

/// The positions that follow `root`, by name. A class is given by its least name.
std::vector<ListedPosition> listed_positions(const AnyGame& game, const Table& table,
                                             const State& root, Listing listing,
                                             const Budget& budget);

/// The turns of the strategy's side, against all that the opponent can try, by name. Play is not
/// followed into a haven.
std::vector<ListedPosition> strategy_positions(const AnyGame& game, const Strategy& strategy,
                                               bool all, const Budget& budget);

}  // namespace solve
