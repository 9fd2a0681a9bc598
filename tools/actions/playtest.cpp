#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/views/game_records.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

Exit play_matches(Request& request) {
  const Arguments& arguments = request.arguments();
  const bool solves = needs_a_table(match_from(arguments)) || arguments.has("save");
  for (const std::string flag : {"engine", "storage"}) {
    if (arguments.has(flag) && !solves) {
      throw InputError("--" + flag + " has no effect without a perfect player or --save");
    }
  }
  const Study study(request);
  const Match match = match_from(arguments);
  std::optional<GameRecords> records;
  OnGame on_game;
  if (const auto path = arguments.text("records")) {
    records.emplace(*path, study.game(), study.root(),
                    std::array{match.players[0].name(), match.players[1].name()});
    on_game = [&](const Played& played) { records->add(played); };
  }
  if (solves) study.lease({FullSolve::always});
  const MatchResult result = playtest_result(study, match, study.budget(), on_game);
  request.answer(playtest_json(result), [&] { return playtest_text(result); },
                 {{".csv", [&] { return playtest_csv(result); }}});
  if (records) records->finish();
  if (!result.played.complete) {
    throw stopped_after(
        fmt::format("{} of {}", grouped(result.played.games), counted(result.match.games, "game")));
  }
  return Exit::answered;
}

}  // namespace

Action playtest_action() {
  const Flag records = {.name = "records",
                        .value = "FILE",
                        .help = "write each game's moves, result and score, as .csv or .json",
                        .writes = true,
                        .yields = true};
  return {
      .name = "playtest",
      .summary = "seeded matches between players of stated strength, as estimates",
      .order = 40,
      .examples = {"solve GAME playtest --games 2000 --seed 1",
                   "solve GAME playtest --players strong:200 --baseline none --records games.csv"},
      .flags = playtest_flags() + Flags{records} + position_flags() + table_flags(),
      .applies = is_two_player,
      .run = play_matches,
      .formats = {".csv"}};
}

}  // namespace solve::tools
