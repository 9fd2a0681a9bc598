#include "tools/cli/command.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

std::string games_text(const Json& result) {
  std::vector<Row> rows;
  for (const Json& game : result["games"]) {
    rows.push_back({scalar_text(game["name"]), scalar_text(game["summary"])});
  }
  return text_table(rows, 0);
}

Exit list_games(Request& request) {
  Json result = new_result();
  put_engine(result, no_engine);
  for (const GameEntry& game : request.catalog()) {
    std::vector<std::string> actions;
    for (const Command& command : commands_of(&game)) actions.push_back(command.action.name);
    result["games"].push_back({{"name", game.info.name},
                               {"title", game.info.title},
                               {"summary", game.info.summary},
                               {"rules", rules_json(Rules(game.info.options))},
                               {"actions", actions}});
  }
  request.answer(std::move(result), games_text);
  return Exit::answered;
}

}  // namespace

Action games_action() {
  return {.name = "games",
          .summary = "list the games",
          .order = 0,
          .examples = {"solve games --json"},
          .run = list_games};
}

}  // namespace solve::tools
