#include "solver/model/moves.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

constexpr int default_depth = 4;
constexpr int deepest = 200;

std::string perft_text(const Json& result) {
  std::vector<Row> rows = {{"plies", "move sequences"}};
  for (const Json& count : result["perft"]) {
    rows.push_back({std::to_string(rows.size()), scalar_text(count)});
  }
  return text_table(rows, 0) + rules_text(result);
}

Exit count(Request& request) {
  const auto depth = request.arguments().integer("depth", 1, deepest).value_or(default_depth);
  // Its --depth is no search's.
  Arguments others = request.arguments();
  others.remove("depth");
  const Study study(request.game(), request.rules(), others, request.budget());
  Json result = new_result(study.game().info(), study.game().rules());
  put_engine(result, "enumeration");
  result["position"] = study.game().format(study.root());
  for (const auto count :
       perft(study.game(), study.root(), static_cast<int>(depth), study.budget())) {
    result["perft"].push_back(count_json(count));
  }
  request.answer(std::move(result), perft_text);
  return Exit::answered;
}

}  // namespace

Action perft_action() {
  return {.name = "perft",
          .summary = "count move sequences, to compare with another program",
          .rank = 80,
          .examples = {"solve GAME perft --depth 4"},
          .flags = position_flags() +
                   Flags{load_flag(),
                         {"depth", "N", with_default("the longest sequences", default_depth)}},
          .applies = is_two_player,
          .run = count};
}

}  // namespace solve::tools
