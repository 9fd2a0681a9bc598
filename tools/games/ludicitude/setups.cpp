#include "tools/games/ludicitude/setups.hpp"

#include <limits>

#include "solver/model/game_engines.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"

namespace solve::tools {
namespace {

constexpr SetupSample default_sample = {.size = 200, .seed = 1, .depth = 11};

bool wants_sample(const Study& study, const Arguments& arguments) {
  const bool is_full = arguments.has("save") || arguments.has("load") ||
                       arguments.text("engine") == "retrograde" ||
                       arguments.text("storage").value_or("auto") != "auto";
  const bool asked = arguments.has("sample") || arguments.has("seed") || arguments.has("depth");
  if (is_full && asked) {
    throw InputError("a full solve covers every set-up, and cannot go with --sample or --seed");
  }
  if (is_full || asked || arguments.text("engine") == "search") return !is_full;
  const SizeEstimate size = study.game().engines().estimate(Storage::dense, study.root()).value();
  return !size.possible || size.bytes > static_cast<double>(study.budget().memory);
}

SetupSurvey survey_of(const Study& study, const Arguments& arguments) {
  const AnyGame& game = study.game();
  if (!wants_sample(study, arguments)) {
    const Lease lease = study.solver().lease(game.start(), study.budget(), {FullSolve::always});
    SetupSurvey survey = every_setup(game, *lease.table);
    survey.how = lease.how();
    return survey;
  }
  SetupSample sample = default_sample;
  sample.size = arguments.integer("sample", 1, 100'000'000).value_or(sample.size);
  sample.seed =
      arguments.integer("seed", 0, std::numeric_limits<std::int32_t>::max()).value_or(sample.seed);
  sample.depth = study.question().depth.value_or(sample.depth);
  return sampled_setups(study.lease({FullSolve::never, SearchMemory::all}), sample);
}

Exit list_setups(Request& request) {
  const Study study(request);
  const AnyGame& game = study.game();
  const SetupSurvey survey = survey_of(study, request.arguments());
  request.answer(setups_json(game, survey), [&] { return setups_text(game, survey); },
                 {{".csv", [&] { return setups_csv(game, survey); }}});
  return Exit::answered;
}

}  // namespace

Action setups_action() {
  return {
      .name = "setups",
      .summary = "the share of set-ups that each side wins: exact, or sampled on a large board",
      .order = 45,
      .examples = {"solve ludicitude setups --size 4 --blocks 5",
                   "solve ludicitude setups --stuck step --sample 1000 --depth 5"},
      .flags = table_flags() +
               Flags{{"sample", "N", with_default("search N random set-ups", default_sample.size)},
                     {"depth", "N", with_default("plies to search each", default_sample.depth)},
                     {"seed", "N", with_default("chooses the sample", default_sample.seed)}},
      .applies = is_any_game,
      .run = list_setups,
      .formats = {".csv"}};
}

}  // namespace solve::tools
