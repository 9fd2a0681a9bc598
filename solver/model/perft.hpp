#pragma once

#include <span>

#include "solver/base/budget.hpp"
#include "solver/game.hpp"

namespace solve {

/// Adds to `counts[n]` the move sequences of length n + 1, on one thread.
template <Playable G>
void count_sequences(const G& game, const PositionOf<G>& position, std::span<std::uint64_t> counts,
                     const Budget& budget) {
  if (counts.empty() || game.result(position)) return;
  if (counts.size() > 2) budget.check();
  std::uint64_t moves = 0;
  if (counts.size() == 1) {
    game.moves(position, [&](typename G::Move /*move*/) { ++moves; });
  } else {
    game.moves(position, [&](typename G::Move move) {
      ++moves;
      count_sequences(game, game.play(position, move), counts.subspan(1), budget);
    });
  }
  counts[0] += moves;
}

}  // namespace solve
