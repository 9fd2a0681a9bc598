#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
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
  if (solves) study.lease({FullSolve::always});
  const MatchResult result = playtest_result(study, match_from(arguments), study.budget());
  request.answer(playtest_json(result), [&] { return playtest_text(result); },
                 {{".csv", [&] { return playtest_csv(result); }}});
  if (!result.played.complete) {
    throw stopped_after(
        fmt::format("{} of {}", grouped(result.played.games), counted(result.match.games, "game")));
  }
  return Exit::answered;
}

}  // namespace

Action playtest_action() {
  return {.name = "playtest",
          .summary = "seeded matches between players of stated strength, as estimates",
          .order = 40,
          .examples = {"solve GAME playtest --games 2000 --seed 1",
                       "solve GAME playtest --players mcts:200,search:2 --games 100"},
          .flags = playtest_flags() + position_flags() + table_flags(),
          .applies = is_two_player,
          .run = play_matches,
          .formats = {".csv"}};
}

}  // namespace solve::tools
