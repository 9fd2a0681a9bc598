#include "tools/results/batch.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/position_view.hpp"

namespace solve::tools {
namespace {

Exit analyze(Request& request) {
  if (request.arguments().has("positions")) return answer_batch(request, true);
  Study study(request);
  Json result = position_result(study, study.root(), {.moves = true});
  study.put_run_facts(result);
  request.answer(std::move(result),
                 [&](const Json& json) { return position_text(study, json) + proof_text(json); });
  return Exit::answered;
}

}  // namespace

Action analyze_action() {
  return {.name = "analyze",
          .summary = "score every move of a position, best first",
          .rank = 10,
          .examples = {"solve GAME analyze", "solve GAME analyze --positions list.txt --json"},
          .flags = position_flags() + batch_flags() + engine_flags(),
          .applies = is_two_player,
          .run = analyze};
}

}  // namespace solve::tools
