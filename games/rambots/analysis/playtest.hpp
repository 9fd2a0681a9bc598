// Whole seeded games between simple players.
#pragma once

#include <optional>
#include <vector>

#include "games/rambots/scenario.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

/// Both program as many actions as they can. `random` draws one program. `greedy` draws several,
/// tries each with the other robots standing still, and keeps the one with the most goals; of
/// those, one that leaves the beacon it seeks upright, and then nearest.
enum class Player { greedy, random };

struct PlaytestPlan {
  Readings readings{};
  int players = 2;
  /// Where every game starts. Without it, each has its own random precedence stack and goals.
  std::optional<Scenario> start{};
  Player player = Player::greedy;
  /// How many programs `greedy` draws.
  int tries = 100;
  int most_rounds = 200;
  std::uint64_t games = 1000;
  std::uint64_t seed = 1;
};

struct GameRecord {
  /// Nobody, if the game ran out of rounds.
  std::optional<Colour> winner;
  int rounds = 0;
  ByColour<Colour> precedence{};
};

/// The first games of the plan: all of them, unless time runs out. A game depends on the seed and
/// its number alone. Throws Stopped if none is finished.
std::vector<GameRecord> play_games(const PlaytestPlan& plan, const Budget& budget);

}  // namespace solve::rambots
