#include <fmt/format.h>

#include "solver/model/any_game.hpp"
#include "solver/model/wording.hpp"
#include "solver/odds/chance_game.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

struct Description {
  const GameInfo& game;
  Rules rules;
  std::optional<std::string> start{};
};

std::string description_text(const Description& description) {
  const GameInfo& game = description.game;
  std::string text = fmt::format("{}: {}\n\n{}", emphasised(title_of(game, description.rules)),
                                 worded(game.summary, description.rules),
                                 paragraphs(worded(game.rules_text, description.rules)));
  if (!game.options.empty()) text += '\n' + emphasised("Options and readings") + '\n';
  for (const Option& option : game.options) {
    text += fmt::format("  --{} {}  ({}; default: {})\n{}", option.name,
                        description.rules.text(option.name), option.values(), option.fallback,
                        wrapped(meaning_of(option, description.rules), 6));
  }
  if (description.start) text += fmt::format("\nStart: {}\n", *description.start);
  return text + rules_text(description.rules);
}

Json description_json(const Description& description) {
  const GameInfo& game = description.game;
  Json json = new_result(game, description.rules);
  put_engine(json, no_engine);
  json["title"] = game.title;
  json["summary"] = worded(game.summary, description.rules);
  json["text"] = worded(game.rules_text, description.rules);
  json["options"] = options_json(description.rules);
  if (description.start) json["start"] = *description.start;
  return json;
}

Exit describe(Request& request) {
  Description description{request.game().info, rules_in_force(request)};
  if (is_two_player(request.game())) {
    const auto game = request.game().make(description.rules);
    description.start = game->format(game->start());
  }
  if (request.game().make_with_chance) {
    const auto game = request.game().make_with_chance(description.rules);
    description.start = game->format(game->start());
  }
  request.answer(description_json(description), [&] { return description_text(description); });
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
