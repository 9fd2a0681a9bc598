#include "tools/batch/batch.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/results/balance_result.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

Exit analyze(Request& request) {
  if (request.arguments().has("positions")) return answer_batch(request, true);
  const Study study(request, {.suits_search = true});
  PositionResult result{study.game(), study.root(), {.moves = true}, {}, study.question()};
  std::tie(result.answer, result.recommendation) = moves_and_recommendation(study);
  request.answer(position_json(result), [&] { return position_text(result); },
                 {{".csv", [&] { return moves_csv(result); }}});
  return Exit::answered;
}

}  // namespace

Action analyze_action() {
  return {.name = "analyze",
          .summary = "score every move of a position, best first",
          .order = 10,
          .examples = {"solve GAME analyze", "solve GAME analyze --positions list.txt --json"},
          .flags = position_flags() + batch_flags() + engine_flags(),
          .applies = is_two_player,
          .run = analyze,
          .formats = {".csv"}};
}

}  // namespace solve::tools
