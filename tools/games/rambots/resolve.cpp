#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/formats.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

void write_next_scenario(const RoundResult& round, const std::string& path) {
  if (format_named_by(path).value_or(".json") != ".json") {
    throw InputError("--next " + in_quotes(path) + ": a scenario is JSON; choose .json");
  }
  const ScenarioFile& file = round.file;
  Output output(path);
  output.write(readable_json(
      scenario_json({next_scenario(file.scenario.setup, round.end()), file.rules, file.name})));
  output.commit();
}

Exit resolve(Request& request) {
  const RoundResult round = resolved_round(load_scenario(request));
  const auto next = request.arguments().text("next");
  if (next) write_next_scenario(round, *next);
  if (next == "-" && request.arguments().text("output").value_or("-") == "-") return Exit::answered;
  request.answer(round_json(round), [&] { return round_text(round); },
                 {{".csv", [&] { return round_csv(round); }}});
  return Exit::answered;
}

}  // namespace

Action rambots_resolve_action() {
  return {.name = "resolve",
          .summary = "Play a scenario's round, step by step",
          .order = 11,
          .examples = {"solve rambots resolve round.json",
                       "solve rambots resolve round.json --program red=g3N,r1W --next round2.json"},
          .flags = {program_flag(),
                    {.name = "next",
                     .value = "FILE",
                     .help = "also write the next round's scenario; with -, print only that",
                     .writes = true}},
          .operand = scenario_operand(),
          .applies = is_any_game,
          .run = resolve,
          .formats = {".csv"}};
}

}  // namespace solve::tools
