#include "solver/api/proving.hpp"
#include "tools/batch/batch.hpp"
#include "tools/cli/study.hpp"
#include "tools/input/measure_flags.hpp"
#include "tools/results/addendum.hpp"
#include "tools/results/sides.hpp"
#include "tools/views/forecast_view.hpp"
#include "tools/views/position_view.hpp"

namespace solve::tools {
namespace {

PositionResult summary_of(const Study& study, const MeasureChoice& choice) {
  // First, so that a measure that does not apply is refused before a long solve.
  Measurer measurer(study.solver(), study.root(), study.question(), study.budget());
  Measurements measures = choice.take(measurer);
  PositionResult result{.game = study.game(),
                        .position = study.root(),
                        .answer = study.ask({.best = true}),
                        .question = study.question(),
                        .with_counts = true};
  if (!choice.measures.empty()) result.measures = std::move(measures);
  return result;
}

PositionResult summary_with_proof(const Study& study, const MeasureChoice& choice,
                                  const std::string& path, Replace replace) {
  if (path == "-") throw InputError("a proof needs a file, not standard output");
  ProofOutput output(path, replace, study.game(), study.root());
  JobRecord record(job_record_path(path), replace, study.game(), study.root());
  const std::string condition =
      record.reports().empty() ? "" : "if the jobs in " + record.name() + " are right, ";
  ProofFacts facts;
  relying_on(record, [&] {
    const StrategySource source =
        strategy_source(study.solver(), study.root(), record, study.budget());
    const Value value = proved_verdict(study, "a proof file").at_least;
    keeping_the_value(
        value, [&] { facts = write_proof(study.game(), source, study.root(), value, output); },
        condition);
  });
  record.discard();
  PositionResult result = summary_of(study, choice);
  result.proof = facts;
  return result;
}

Flag proof_flag() {
  return {.name = "proof",
          .value = "FILE",
          .help = "write a proof of the value, for `verify`; run it again to resume after a stop",
          .writes = true,
          .excludes = {"positions", "dry-run", "depth"}};
}

Exit answer_dry_run(Request& request) {
  if (request.arguments().text("engine") == "search") {
    throw InputError("--dry-run is about a full solve, and cannot go with --engine search");
  }
  const Study study(request);
  const SolveNeeds needs = forecast(study.solver(), study.root(), study.budget());
  request.answer(forecast_json(study.game(), needs),
                 [&] { return forecast_text(study.game(), needs); });
  return Exit::answered;
}

Flag dry_run_flag() {
  return {.name = "dry-run",
          .value = "",
          .help = "say what a full solve would need in positions, memory and disk, and stop",
          .excludes = {"measure", "slip", "depth", "value-only", "replace"}};
}

Exit summarise(Request& request) {
  if (request.arguments().has("positions")) return answer_batch(request, false);
  if (request.format() == ".csv") {
    throw InputError("a summary has rows for CSV only with --positions; try `analyze` or `table`");
  }
  if (request.arguments().has("dry-run")) return answer_dry_run(request);
  const MeasureChoice choice = chosen_measures(request.arguments());
  const Study study(request);
  const std::optional<std::string> proof = request.arguments().text("proof");
  const PositionResult result =
      proof ? summary_with_proof(study, choice, *proof, replace_choice(request.arguments()))
            : summary_of(study, choice);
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
