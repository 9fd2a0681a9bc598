#include "tools/cli/command.hpp"

#include <algorithm>
#include <cerrno>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {
namespace {

std::string typed_name(const GameEntry& game) {
  return game.path.empty() ? game.info.name : printable(game.path);
}

}  // namespace

std::string program_name() { return program_invocation_short_name; }

std::string with_program_name(const std::string& example) {
  constexpr std::string_view usual = "solve";
  return example.starts_with("solve ") ? program_name() + example.substr(usual.size()) : example;
}

std::string Command::words() const {
  std::string words = game == nullptr ? program_name() : program_name() + ' ' + typed_name(*game);
  return action.name == default_action ? words : words + ' ' + action.name;
}

Flags Command::rule_flags() const {
  Flags flags;
  if (game == nullptr) return flags;
  for (const Option& option : game->info.options) {
    flags.push_back({option.name, option.values(), with_default(option.help, option.fallback)});
  }
  return flags;
}

Flags Command::offered_flags() const {
  return action.game_flags ? action.flags + action.game_flags(*game) : action.flags;
}

bool Command::has_yielded(const Flag& flag) const {
  return flag.yields && std::ranges::count(game->info.options, flag.name, &Option::name) > 0;
}

Flags Command::own_flags() const {
  if (game == nullptr) return action.flags;
  Flags flags = offered_flags();
  std::erase_if(flags, [&](const Flag& flag) { return has_yielded(flag); });
  const bool reads_positions = std::ranges::count(flags, "position", &Flag::name) > 0;
  return reads_positions ? flags + game->notation_flags : flags;
}

Flags Command::all_flags() const { return rule_flags() + own_flags() + common_flags(); }

std::vector<std::string> Command::examples() const {
  std::vector<std::string> examples = action.examples;
  for (std::string& example : examples) {
    const std::size_t at = example.find("GAME");
    if (at != std::string::npos && game != nullptr) example.replace(at, 4, typed_name(*game));
  }
  return examples;
}

std::vector<Command> commands_of(const GameEntry* game) {
  std::vector<Command> commands;
  if (game != nullptr) {
    for (const Action& action : game->actions) commands.push_back({game, action});
  }
  if (game == nullptr && game_file_support())
    commands.push_back({game, game_file_support()->new_file});
  for (Action& action : generic_actions()) {
    const bool offered =
        game == nullptr ? !action.applies : action.applies && action.applies(*game);
    const auto replaces = [&](const Command& own) { return own.action.name == action.name; };
    if (offered && std::ranges::none_of(commands, replaces)) {
      commands.push_back({game, std::move(action)});
    }
  }
  std::ranges::stable_sort(commands, {},
                           [](const Command& command) { return command.action.order; });
  return commands;
}

std::vector<std::string> game_names(const Catalog& catalog) {
  std::vector<std::string> names;
  for (const GameEntry& game : catalog) names.push_back(game.info.name);
  return names;
}

const GameEntry& game_named(const Catalog& catalog, std::string_view name) {
  for (const GameEntry& game : catalog) {
    if (game.info.name == lower_case(trimmed(name))) return game;
  }
  throw InputError(unknown_name("game", name, game_names(catalog)));
}

}  // namespace solve::tools
