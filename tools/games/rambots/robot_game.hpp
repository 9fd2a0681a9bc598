// The result of `rambots play`: a game of several rounds, and the file in which it is saved.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/rambots/analysis/policy.hpp"
#include "tools/games/rambots/results.hpp"

namespace solve::tools {

/// What a saved game holds beside its scenario.
struct GameSeats {
  /// A robot with no policy is a person's.
  rambots::Policies policies{};
  std::uint64_t seed = 1;
  int rounds_before = 0;
};

struct RobotGame {
  ScenarioFile start;
  GameSeats seating;
  std::vector<RoundResult> rounds{};

  /// The round to be played, with empty programs, and its number from 1.
  ScenarioFile now() const;
  int round_number() const { return seating.rounds_before + static_cast<int>(rounds.size()) + 1; }
  std::optional<rambots::Colour> winner() const;
  std::vector<rambots::Colour> people() const;
};

/// A scenario, whose `comment` has the seating. Every other action reads it too.
Json saved_game_json(const RobotGame& game);
/// Nothing for a scenario that is no saved game.
std::optional<GameSeats> saved_seats(const Node& root, const rambots::Setup& setup);

Json robot_game_json(const RobotGame& game);
std::string robot_game_text(const RobotGame& game);

}  // namespace solve::tools
