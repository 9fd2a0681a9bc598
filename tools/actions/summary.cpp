#include "tools/batch/batch.hpp"
#include "tools/cli/study.hpp"
#include "tools/dry_run/dry_run.hpp"
#include "tools/input/measure_flags.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

Flag proof_flag() {
  return {.name = "proof",
          .value = "FILE",
          .help = "write a proof of the value, for `verify`; run it again to resume after a stop",
          .writes = true,
          .excludes = {"positions", "dry-run", "depth"}};
}

Exit summarise(Request& request) {
  if (request.arguments().has("positions")) return answer_batch(request, false);
  if (request.format() == ".csv") {
    throw InputError("a summary has rows for CSV only with --positions; try `analyze` or `table`");
  }
  if (request.arguments().has("dry-run")) return answer_dry_run(request);
  const MeasureChoice choice = chosen_measures(request.arguments());
  const Study study(request);
  const PositionResult result = summary_result(study, choice, request.arguments().text("proof"));
  Addendum addendum;
  if (request.game().summary) request.game().summary(study, result.answer, addendum);
  Json json = position_json(result);
  json.update(addendum.keys);
  if (!addendum.complete) json["complete"] = false;
  request.answer(std::move(json), [&] {
    return position_text(result) + (addendum.text.empty() ? "" : '\n' + addendum.text);
  });
  return Exit::answered;
}

}  // namespace

Action summary_action() {
  return {.name = "summary",
          .summary = "who wins, how fast, and a best line",
          .order = 0,
          .examples = {"solve GAME", "solve GAME --measure all --json",
                       "solve GAME --proof game.proof"},
          .flags = position_flags() + batch_flags() + measure_flags() + engine_flags() +
                   Flags{proof_flag(), dry_run_flag()},
          .applies = is_two_player,
          .run = summarise,
          .formats = {".csv"}};
}

}  // namespace solve::tools
