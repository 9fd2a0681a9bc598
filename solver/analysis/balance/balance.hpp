// Whether a game is fair, drawish, long or deep, judged from games between ever stronger players.
// All of it is estimated, and none of it is a value. docs/balance.md gives the methods.
#pragma once

#include <optional>

#include "solver/analysis/players/played_game.hpp"
#include "solver/analysis/playtests/estimate.hpp"
#include "solver/base/budget.hpp"

namespace solve {

/// Whom play favours. The first player is the one to move.
enum class Favour : std::uint8_t { second, even, first, unclear };
/// Why the verdict is unclear.
enum class Doubt : std::uint8_t {
  none,
  few_games,
  repeated_games,
  weak_players,
  endless_games,
  players_disagree
};
/// What becomes of the edge as the players get stronger.
enum class Trend : std::uint8_t { unclear, grows, fades, reverses };

std::string_view name_of(Favour favour);
std::string_view name_of(Doubt doubt);
std::string_view name_of(Trend trend);

/// A game is even only if its advantage is surely within this of zero: 45% to 55% of the points.
inline constexpr double even_within = 0.1;

/// The games of one player against itself.
struct Rung {
  std::string player;
  /// 0 for the random player.
  int effort = 0;
  /// Repeated games too, which the estimates count once.
  std::uint64_t games = 0;
  Estimate advantage{};
  Estimate draws{};
  Estimate cut_off{};
  /// These two are of the games that ended, if any did.
  std::optional<Estimate> length{};
  std::optional<int> shortest{};
  NamedEstimates endings{};
  /// Its wins less losses against the rung below.
  std::optional<Estimate> gain{};
  /// No player could do better: this one sees the end of the game, or the game has no choices.
  bool is_flawless = false;
};

struct Opening {
  std::string move;
  /// For the player who makes it. Mirror images share their games.
  Estimate advantage;
};

/// How a strategy that takes no thought fares against a strong player.
struct SimpleStrategy {
  /// It surely takes more than a quarter of the points.
  bool does_well() const { return advantage.low > -0.5; }

  /// "greedy", "copy", "half-turn", "left-right", "top-bottom" or "diagonal".
  std::string name;
  std::string opponent;
  Estimate advantage;
};

/// What the strongest player could often have played, and never did.
struct Unused {
  std::uint64_t games = 0;
  std::vector<std::string> cells{};
  /// An example of each kind of move.
  std::vector<std::string> moves{};
};

/// How much the throws decide. Both figures are wins less losses.
struct Luck {
  /// Of the side with the better throws, when the strongest player meets itself.
  Estimate luckier_side;
  /// Of a player who moves at random, against the strongest.
  Estimate random_player;
};

struct Judged {
  Favour verdict = Favour::unclear;
  Doubt doubt = Doubt::none;
};

/// The verdict for the last rung, and the trend up to it.
Judged judge_ladder(std::span<const Rung> ladder);
Trend trend_of(std::span<const Rung> ladder);

struct Balance : Judged {
  /// A run that would probably give a verdict, if play goes on as it has.
  struct Settling {
    std::uint64_t games;
    double seconds;
  };

  std::uint64_t seed = 0;
  int max_plies = 0;
  /// Weakest first, and never empty.
  std::vector<Rung> ladder{};
  Trend trend = Trend::unclear;
  std::optional<Settling> settling{};
  /// Best first. Empty if there was no time to try each.
  std::vector<Opening> openings{};
  /// That of the last rung, unless only a weaker one could tell the openings apart.
  std::string openings_player{};
  /// On the last rung: the first player's advantage if the second may swap sides after the first
  /// move.
  std::optional<Estimate> swap{};
  std::vector<SimpleStrategy> simple_strategies{};
  std::optional<Unused> unused{};
  std::optional<Luck> luck{};
  /// Whether the clock decided nothing.
  bool complete = false;
};

struct BalanceSettings {
  static constexpr std::uint64_t default_games = 1000;

  std::uint64_t seed = 1;
  /// Of the strongest player. Without it, the ladder is as high as the time allows.
  std::optional<int> effort{};
  /// Of the strongest player against itself. Without it, they go on until the time is up if the
  /// time has limited the ladder.
  std::optional<std::uint64_t> games{};
  /// Without it, three times the length of a typical random game, and at least 200.
  std::optional<int> max_plies{};
  /// Leaves out the openings, the luck, the simple strategies and what is unused.
  bool ladder_only = false;
};

/// For an unfinished position. Throws Stopped if the budget expires before one rung is finished.
Balance estimate_balance(const PlayedGame& game, const State& root, const BalanceSettings& settings,
                         const Budget& budget);

struct Recommendation {
  std::string move;
  /// For the player who makes it, in quick games from there. Nothing if there was no time for any.
  std::optional<Estimate> advantage;
};

/// The strong player's choice among those moves, by name. The budget must have a deadline. Throws
/// Stopped if it is too short for any thought.
Recommendation recommend(const AnyGame& game, const State& root,
                         const std::vector<std::string>& candidates, const Budget& budget);

}  // namespace solve
