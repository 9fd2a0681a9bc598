// The result of `report`: all that is known of a position.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/analysis/graph/playable.hpp"
#include "solver/odds/odds_solver.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/pictures/gallery.hpp"
#include "tools/play/playable.hpp"
#include "tools/results/balance_result.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {

// NOLINTNEXTLINE(bugprone-exception-escape): it sees a throw that an empty Json never reaches
struct ReportResult {
  enum class Shortage : std::uint8_t { time, size };

  PositionResult proved;
  std::optional<std::vector<Judgement>> own_claims{};
  Addendum findings{};
  std::optional<BalanceResult> balance{};
  std::optional<MatchResult> playtest{};
  /// The opening of one more game between the playtest's players, where there is no best line.
  std::optional<std::vector<NamedMove>> sample_game{};
  std::optional<SheetResult> sheet{};
  std::optional<PuzzlesResult> puzzles{};
  /// The parts that did not fit the budget, by name.
  std::vector<std::pair<std::string, Shortage>> left_out{};
};

/// The data of the page.
Json report_json(const ReportResult& report);

/// The same for a game with chance, or for one.
Json odds_report_json(const Request& request);

/// Without --time, for the section on balance.
inline constexpr double seconds_for_a_verdict = 30;
/// At about six bytes a move, the page can still be mailed.
inline constexpr std::size_t most_playable_links = 600'000;
inline ResourceError too_large_to_play() {
  return ResourceError("the game is too large to play on the page");
}

/// The game as playable.js reads it. Throws Stopped when the budget expires.
Json playable_json(const AnyGame& game, const PlayableGraph& graph, Gallery& gallery,
                   const Budget& budget);
/// The same for a game whose odds are all known. Throws ResourceError if it is too large.
Json playable_json(const Playable& game, odds::OddsSolver& solver, Gallery& gallery,
                   const Budget& budget);

}  // namespace solve::tools
