#include "solver/model/wording.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

std::string games_text(const Catalog& catalog) {
  std::vector<Row> rows;
  for (const GameEntry& game : catalog) rows.push_back({game.info.name, summary_of(game.info)});
  return text_table(rows, 0);
}

Json games_json(const Catalog& catalog) {
  Json result = new_result();
  put_engine(result, no_engine);
  for (const GameEntry& game : catalog) {
    std::vector<std::string> actions;
    for (const Command& command : commands_of(&game)) actions.push_back(command.action.name);
    result["games"].push_back({{"name", game.info.name},
                               {"title", game.info.title},
                               {"summary", summary_of(game.info)},
                               {"rules", rules_json(Rules(game.info.options))},
                               {"actions", actions}});
  }
  return result;
}

Exit list_games(Request& request) {
  request.answer(games_json(request.catalog()), [&] { return games_text(request.catalog()); });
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
