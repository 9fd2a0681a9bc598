#include <fmt/format.h>

#include "solver/retrograde/hashed/size_sample.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/views/game_records.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

/// In a game file that is solved in a moment, a perfect player who slips is far quicker than a
/// strong one, whose playouts can be long.
Arguments with_default_players(const Study& study, Arguments arguments) {
  constexpr double few_keys = 20'000;
  if (arguments.has("players") || !study.game().source_digest()) return arguments;
  const SizeSample size =
      sample_size(study.game(), study.root(), SampleEffort::quick, study.budget());
  if (size.high && size.keys <= few_keys) arguments.add({"players", "A,B", ""}, "perfect:0.1");
  return arguments;
}

Exit play_matches(Request& request) {
  const Arguments& arguments = request.arguments();
  const bool solves = needs_a_table(match_from(arguments)) || arguments.has("save");
  for (const std::string flag : {"engine", "storage"}) {
    if (arguments.has(flag) && !solves) {
      throw InputError("--" + flag + " has no effect without a perfect player or --save");
    }
  }
  const Study study(request);
  const Match match = match_from(with_default_players(study, arguments));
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
