// Games of uniformly random moves.
#pragma once

#include <vector>

#include "solver/analysis/players/played_game.hpp"
#include "solver/base/budget.hpp"

namespace solve {

/// What a few random games show of a game. With chance, its lengths count each throw and each
/// choice.
struct RandomPlay {
  /// Throws Stopped when the budget expires.
  RandomPlay(const PlayedGame& game, const State& root, const Budget& budget);

  /// A game that wanders for so long has forgotten where it began, so a playout says too little.
  bool wanders() const { return typical_plies > 400; }

  /// The median length of the games that ended, or 0 if none did.
  int typical_plies = 0;
  /// A playout that is longer than this will probably never end.
  int most_plies = 0;
  /// Whether a player ever had two moves.
  bool has_choices = false;
  /// The words of a State that the game uses.
  std::size_t words = 1;
  /// A bit of that word that tells who is to move. 0 if positions do not say.
  std::size_t turn_word = 0;
  std::uint64_t turn_bit = 0;
  /// Positions are kept as their mover sees them.
  bool turns_the_board = false;
  /// Rising leads, with about equally many positions between them. None if all leads were the same.
  std::vector<int> lead_steps;
};

/// Whether the game has so many positions, and so many ways to be played, that only a quick forced
/// win could be proved. Hex 7x7 is just past both limits. Throws Stopped.
bool is_vast(const AnyGame& game, const State& root, const Budget& budget);

}  // namespace solve
