#include <fmt/format.h>

#include "solver/model/any_game.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

std::string rules_view(const Json& result) {
  std::string text = fmt::format("{}: {}\n\n{}", emphasised(scalar_text(result["title"])),
                                 scalar_text(result["summary"]), scalar_text(result["text"]));
  if (!result["options"].empty()) text += '\n' + emphasised("Options and readings") + '\n';
  for (const Json& option : result["options"]) {
    const std::string name = scalar_text(option["name"]);
    text += fmt::format("  --{} {}  (default: {})\n{}", name, scalar_text(option["values"]),
                        scalar_text(option["default"]), wrapped(scalar_text(option["help"]), 6));
  }
  if (result.contains("start")) text += fmt::format("\nStart: {}\n", scalar_text(result["start"]));
  return text + rules_text(result);
}

Exit describe(Request& request) {
  const GameInfo& info = request.game().info;
  const Rules rules = rules_in_force(request);
  Json result = new_result(info, rules);
  put_engine(result, no_engine);
  result["title"] = info.title;
  result["summary"] = info.summary;
  result["text"] = info.rules_text;
  result["options"] = options_json(info);
  if (is_two_player(request.game())) {
    const auto game = request.game().make(rules);
    result["start"] = game->format(game->start());
  }
  request.answer(std::move(result), rules_view);
  return Exit::answered;
}

}  // namespace

Action rules_action() {
  return {
      .name = "rules",
      .summary = "the rules, their readings and the notation",
      .order = 90,
      .examples = {"solve GAME rules"},
      .applies = is_any_game,
      .game_flags =
          [](const GameEntry& game) { return is_two_player(game) ? Flags{load_flag()} : Flags{}; },
      .run = describe};
}

}  // namespace solve::tools
