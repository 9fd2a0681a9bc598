// A solve that was stopped may not have reached its root yet. Where the game can end soon, or where
// solved positions are near, looking some moves ahead still proves something.
#pragma once

#include "solver/odds/odds_table.hpp"

namespace solve::odds {

/// Node 0 is the position, and the others are those near it.
struct Lookahead {
  BoundsList bounds;
  /// The position's own.
  std::vector<Entry> entries;
};

/// It takes a fraction of a second, and so has no budget but for its memory. `table` may be null,
/// except in a game for a score.
Lookahead look_ahead(const ChanceGame& game, const State& state, const OddsTable* table,
                     std::uint64_t memory);

}  // namespace solve::odds
