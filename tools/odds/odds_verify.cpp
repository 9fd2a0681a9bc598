#include <fmt/format.h>

#include "solver/odds/odds_file.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"

namespace solve::tools {

Exit verify_odds(Request& request,
                 const std::function<const GameEntry&(const std::string&)>& game_named) {
  if (request.arguments().has("sample")) {
    throw InputError("a table of odds is checked whole; leave out --sample");
  }
  Json json = new_result();
  put_engine(json, "verifier", false);
  json["passed"] = false;
  std::string text;
  try {
    const odds::OddsFile file(*request.arguments().text("file"));
    const GameEntry& entry = game_named(file.subject().game);
    if (!entry.make_with_chance) {
      throw InputError(entry.info.title + " has no chance, so this table is of another game");
    }
    Rules rules(entry.info.options);
    file.require_game(*entry.make_with_chance(rules));
    file.subject().imply_rules(entry.info, rules);
    json.update(new_result(entry.info, rules));
    const auto game = entry.make_with_chance(rules);
    const auto [positions, root] = file.verify(*game, request.budget());
    json.update(
        {{"complete", true}, {"passed", true}, {"position", game->format(file.root(*game))}});
    put_odds(json, root, game->traits());
    json["file"] = {{"format", odds::OddsFile::version}, {"bytes", count_json(file.bytes())}};
    json["checked_slots"] = positions;
    text = wrapped(fmt::format("Verified: the bounds of all {} follow from the rules of {}.",
                               counted(positions, "position"), entry.info.title)) +
           wrapped(fmt::format("In \"{}\", the {} for the player to move: {}.",
                               game->format(file.root(*game)), odds_heading(game->traits()),
                               odds_text(root, game->traits()))) +
           rules_text(rules);
  } catch (const DamagedTable& damage) {
    json["error"] = damage.what();
    text = wrapped(fmt::format("FAILED: {}.", damage.what()));
  }
  const bool passed = json["passed"];
  request.answer(std::move(json), [&] { return text; });
  return passed ? Exit::answered : Exit::failed_check;
}

}  // namespace solve::tools
