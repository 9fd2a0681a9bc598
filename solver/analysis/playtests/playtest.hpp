// Seeded matches. Each game has its own random stream, so one seed gives one result.
#pragma once

#include <array>

#include "solver/analysis/players/players.hpp"
#include "solver/analysis/playtests/estimate.hpp"

namespace solve {

struct Match {
  /// By seat.
  std::array<Player, 2> players;
  /// For the gain: a second match, in which these two take each seat in turn.
  Player stronger;
  Player weaker;
  std::uint64_t games = 1000;
  std::uint64_t seed = 1;
  int max_plies = 200;
  bool with_gain = true;
};

struct Played;
/// Called for each game that counts, but for those of the gain: in order, and one at a time.
using OnGame = std::function<void(const Played&)>;

/// The names of the figures that playtest() may give.
const std::vector<std::string>& playtest_figures();

/// A match that has a strong player needs this first. Throws Stopped.
Match with_training(const PlayedGame& game, const State& root, Match match, const Budget& budget);

/// `best` is for perfect players, and may otherwise be null. Throws Stopped if no game finishes.
PlaytestResult playtest(const PlayedGame& game, const BestPlay* best, const State& root,
                        const Match& match, const Budget& budget, const OnGame& on_game = {});

}  // namespace solve
