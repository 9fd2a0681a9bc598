#pragma once

#include <span>

#include "solver/base/budget.hpp"
#include "solver/game.hpp"

namespace solve {

/// Adds to `counts[n]` the move sequences of length n + 1, on one thread.
template <Playable G>
void count_sequences(const G& game, const PositionOf<G>& position, std::span<std::uint64_t> counts,
                     const Budget& budget) {
  // Often enough for slow rules with many moves, and seldom enough to cost fast ones nothing.
  constexpr std::uint64_t moves_between_checks = 4096;
  if (counts.empty() || game.result(position)) return;
  std::uint64_t moves = 0;
  if (counts.size() == 1) {
    if constexpr (requires { game.move_count(position); }) {
      moves = game.move_count(position);
    } else {
      game.moves(position, [&](typename G::Move /*move*/) { ++moves; });
    }
  } else {
    for_each_successor(game, position,
                       [&](auto /*move*/, const PositionOf<G>& next, Turn /*turn*/) {
                         ++moves;
                         count_sequences(game, next, counts.subspan(1), budget);
                       });
  }
  if (counts[0] % moves_between_checks + moves >= moves_between_checks) budget.check();
  counts[0] += moves;
}

}  // namespace solve
