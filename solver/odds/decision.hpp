#pragma once

#include <cstddef>
#include <vector>

namespace solve::odds {

/// What a strategy does in one position.
struct Decision {
  /// Counted among the position's choices.
  std::size_t choice = 0;
  /// For each outcome of every choice, which of its moves to make.
  std::vector<std::size_t> best_moves;
};

}  // namespace solve::odds
