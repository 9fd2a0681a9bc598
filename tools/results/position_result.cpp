#include "tools/results/position_result.hpp"

#include <algorithm>

namespace solve::tools {

std::array<std::string, 2> side_names(const AnyGame& game, const State& state) {
  constexpr int longest_first_turn = 1000;
  const std::string mover = game.mover_name(state);
  // The first turn of the game shows both names, even when this position has no move.
  State seen = game.start();
  std::vector<Successor> moves;
  for (int ply = 0; ply < longest_first_turn && !mover.empty(); ++ply) {
    if (game.mover_name(seen) != mover) return {mover, game.mover_name(seen)};
    game.successors(seen, moves);
    if (moves.empty()) break;
    seen = std::ranges::min(moves, {}, &Successor::turn).next;
  }
  return {mover, ""};
}

}  // namespace solve::tools
