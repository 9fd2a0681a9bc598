#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

Exit set_puzzles(Request& request) {
  const Arguments& arguments = request.arguments();
  PuzzleSettings settings;
  settings.turns = static_cast<int>(arguments.integer("turns", 1, 200).value_or(settings.turns));
  settings.count = arguments.integer("count", 1, 1000).value_or(settings.count);
  settings.seed = arguments.integer("seed", 0, INT64_MAX).value_or(settings.seed);
  const Study study(request);
  const PuzzlesResult puzzles = puzzles_result(study, settings, study.budget());
  request.answer(puzzles_json(puzzles), [&] { return puzzles_text(puzzles); },
                 {{".html", [&] { return puzzles_page(puzzles); }},
                  {".csv", [&] { return puzzles_csv(puzzles); }}});
  return Exit::answered;
}

Flags puzzle_flags() {
  const PuzzleSettings defaults;
  return {{"turns", "N", with_default("the moves that the winner makes", defaults.turns)},
          {"count", "N", with_default("how many puzzles", defaults.count)},
          {"seed", "N", with_default("one seed gives one set of puzzles", defaults.seed)}};
}

}  // namespace

Action puzzles_action() {
  return {
      .name = "puzzles",
      .summary = "\"win in N\" positions with one winning idea each, and their answers",
      .order = 24,
      .examples = {"solve GAME puzzles --turns 2", "solve GAME puzzles --count 12 -o puzzles.html"},
      .flags = puzzle_flags() + position_flags() + table_flags(),
      .applies = is_two_player,
      .run = set_puzzles,
      .formats = {".html", ".csv"}};
}

}  // namespace solve::tools
