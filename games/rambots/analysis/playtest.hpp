// Whole seeded games between computer players.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/rambots/analysis/policy.hpp"
#include "solver/analysis/playtests/estimate.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

struct PlaytestPlan {
  Readings readings{};
  int players = 2;
  /// Where every game starts. Without it, each has its own random precedence stack and goals.
  std::optional<Scenario> start{};
  Policy policy = Policy::greedy;
  /// If set, one seat plays `policy` and the others this. That seat moves on with each game.
  std::optional<Policy> baseline{};
  /// How many programs `greedy` draws.
  int tries = default_greedy_tries;
  int most_rounds = 200;
  std::uint64_t games = 1000;
  std::uint64_t seed = 1;

  bool has_greedy_player() const { return policy == Policy::greedy || baseline == Policy::greedy; }
};

struct WinShare {
  /// The finished games in which some robot had the role.
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
};

struct PlaytestTally {
  std::uint64_t games = 0;
  ByColour<WinShare> by_seat{};
  /// By the place of the robot's colour in the precedence stack, the top first.
  std::array<WinShare, 4> by_place{};
  /// Of the seat that plays the policy against a baseline.
  WinShare challenger{};
  /// The finished games by their length.
  Histogram rounds{};
};

/// The first games of the plan: all of them, unless time runs out. A game depends on the seed and
/// its number alone. Throws Stopped if none is over.
PlaytestTally play_games(const PlaytestPlan& plan, const Budget& budget);

/// Every name that figures_of may give, in its order.
std::vector<std::string> playtest_figure_names();
/// A figure with no games to go on is left out.
NamedEstimates figures_of(const PlaytestPlan& plan, const PlaytestTally& tally);

}  // namespace solve::rambots
