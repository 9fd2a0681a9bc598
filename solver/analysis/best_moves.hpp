#pragma once

#include <string>
#include <vector>

#include "solver/model/table.hpp"

namespace solve {

/// A position's moves by name, in notation order.
struct BestMoves {
  /// The fastest wins, the slowest losses, or the moves that hold a draw.
  std::vector<std::string> best;
  std::vector<std::string> winning;
  std::size_t legal = 0;
};

BestMoves best_moves(const AnyGame& game, const Table& table, const State& state);

}  // namespace solve
