#pragma once

#include <map>

#include "solver/analysis/players/players.hpp"
#include "solver/analysis/strong/strong_player.hpp"

namespace solve {

/// Plays one game for two with chance, without solving it. Its answers are places in the lists of
/// odds::named_choices. It always answers: if the budget is short, with its best guess so far.
class ChanceOpponent {
 public:
  struct Guess {
    std::size_t index = 0;
    /// A strong player's guess at the chooser's winning chance.
    std::optional<double> points{};
    /// False if the budget ended its training or its thinking early.
    bool at_full_strength = true;
  };

  ChanceOpponent(const odds::ChanceGame& game, const State& root) : game_(game), root_(root) {}

  /// A strong player trains at its first calls, within half of each budget. The player is not a
  /// perfect one, and the position is not finished.
  Guess choice(const Player& player, const State& position, Random& random, const Budget& budget);
  Guess move(const Player& player, const State& position, std::size_t choice, std::size_t outcome,
             Random& random, const Budget& budget) {
    return this->choice(player, game_.after_throw(position, choice, outcome), random, budget);
  }

 private:
  PlayedGame game_;
  State root_;
  /// By effort.
  std::map<int, Trainer> trainers_;
};

}  // namespace solve
