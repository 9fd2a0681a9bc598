#include "tools/results/batch.hpp"
#include "tools/results/dry_run.hpp"
#include "tools/results/measures.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/position_view.hpp"

namespace solve::tools {
namespace {

Exit summarise(Request& request) {
  if (request.arguments().has("positions")) return answer_batch(request, false);
  if (request.arguments().has("dry-run")) return answer_dry_run(request);
  const MeasureChoice choice(request.arguments());
  Study study(request);
  // First, so that a measure that does not apply is refused before a long solve.
  Measurer measurer(study, study.root());
  Json figures = choice.figures(measurer);
  Json result = position_result(study, study.root(), {});
  if (study.last_table() != nullptr) {
    put_best_moves(result, study.game(), *study.last_table(), study.root());
  }
  study.put_counts(result);
  if (!choice.measures.empty()) result["measures"] = std::move(figures);
  study.put_run_facts(result);
  const SummaryExtra& extra = request.game().summary;
  if (extra.extend) extra.extend(study, result);
  request.answer(std::move(result), [&](const Json& json) {
    const std::string ending = extra.text ? extra.text(json) : "";
    return position_text(study, json) + measures_text(json.value("measures", Json::object())) +
           proof_text(json) + (ending.empty() ? "" : '\n' + ending);
  });
  return Exit::answered;
}

}  // namespace

Action summary_action() {
  return {.name = "summary",
          .summary = "who wins, how fast, and a best line",
          .rank = 0,
          .examples = {"solve GAME", "solve GAME --measure all --json"},
          .flags = position_flags() + batch_flags() + measure_flags() + engine_flags() +
                   Flags{dry_run_flag()},
          .applies = is_two_player,
          .run = summarise};
}

}  // namespace solve::tools
