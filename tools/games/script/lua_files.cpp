#include "tools/games/script/lua_files.hpp"

#include "games/script/compilation.hpp"
#include "games/script/engines/game_file.hpp"
#include "solver/model/any_game.hpp"
#include "solver/odds/chance_game.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/request.hpp"
#include "tools/games/script/deals_action.hpp"
#include "tools/games/script/profile.hpp"
#include "tools/odds/odds_actions.hpp"

namespace solve::tools {
namespace {

std::vector<std::string> flags_beside_options(const GameEntry& game) {
  std::vector<std::string> names = {"help", "version"};
  for (const Command& command : commands_of(&game)) {
    for (const Flag& flag : command.own_flags() + common_flags()) names.push_back(flag.name);
  }
  return names;
}

GameEntry lua_entry(const std::string& path, std::string_view text) {
  const auto file = std::make_shared<const script::GameFile>(script::Source(path, text));
  GameEntry entry{.info = file->info(),
                  .make = [file](const Rules& rules) { return file->make(rules); },
                  .actions = {profile_action(file)},
                  .path = path,
                  .own_check =
                      [file](const Rules& rules, const Budget& budget) {
                        return check_compiled_code(*file, rules, budget);
                      }};
  if (file->needs_odds()) {
    entry = {.info = file->info(), .actions = odds_actions(file->info()), .path = path};
    entry.actions.push_back(profile_action(file));
    entry.make_with_chance = [file](const Rules& rules) { return file->make_with_chance(rules); };
  }
  if (file->has_deals()) add_deals_action(entry, script::Source(path, text));
  file->require_other_options_than(flags_beside_options(entry));
  return entry;
}

}  // namespace

void offer_lua_files() {
  offer_game_files(
      {lua_entry, script::Source::most_bytes, new_action(), script::rules_ran_compiled});
}

}  // namespace solve::tools
