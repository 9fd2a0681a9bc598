// Games of uniformly random moves.
#pragma once

#include <vector>

#include "solver/base/budget.hpp"
#include "solver/base/random.hpp"
#include "solver/model/any_game.hpp"

namespace solve {

/// What a few random games show of a game.
struct RandomPlay {
  /// Throws Stopped when the budget expires.
  RandomPlay(const AnyGame& game, const State& root, const Budget& budget);

  /// The median length of the games that ended, or 0 if none did.
  int typical_plies = 0;
  /// A playout that is longer than this will probably never end.
  int most_plies = 0;
  /// The words of a State that the game uses.
  std::size_t words = 1;
  /// The bits that changed exactly when the turn passed. One of them tells who is to move.
  State turn_bits;
  /// The game's guesses at the lead, in rising order. Empty if they were all the same.
  std::vector<int> leads;
};

/// Whether the game has so many positions, and so many ways to be played, that only a quick forced
/// win could be proved. Hex 7x7 is just past both limits. Throws Stopped.
bool is_vast(const AnyGame& game, const State& root, const Budget& budget);

}  // namespace solve
