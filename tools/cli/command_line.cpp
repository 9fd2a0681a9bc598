#include "tools/cli/command_line.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/help.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {
namespace {

using Words = std::vector<std::string>;

bool is_flag(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

bool spells(const std::string& word, const Flag& flag) {
  return lower_case(word) == "--" + flag.name || word == std::string{'-', flag.letter};
}

bool spells_any(const std::string& word, const Flags& flags) {
  const std::string name = word.substr(0, word.find('='));
  return std::ranges::any_of(flags, [&](const Flag& flag) { return spells(name, flag); });
}

/// Gives each flag's value as a word of its own. The parser would take the next flag for a missing
/// value, so that `-o --json` or `--save= --dry-run` wrote a file of that name.
Words with_values_apart(const Words& words, const Flags& flags) {
  Words apart;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t equals = words[i].find('=');
    const std::string name = words[i].substr(0, equals);
    const auto flag =
        std::ranges::find_if(flags, [&](const Flag& one) { return spells(name, one); });
    if (flag == flags.end() || flag->value.empty()) {
      apart.push_back(words[i]);
    } else if (equals != std::string::npos) {
      apart.insert(apart.end(), {name, words[i].substr(equals + 1)});
    } else if (i + 1 < words.size() && !words[i + 1].starts_with("--") &&
               !spells_any(words[i + 1], flags)) {
      apart.insert(apart.end(), {name, words[++i]});
    } else {
      throw InputError(fmt::format("--{} needs a value: {}", flag->name, flag_usage(*flag)));
    }
  }
  return apart;
}

/// Takes out `--` and the words after it, which are operands even if they look like flags.
Words take_literal_words(Words& words) {
  const auto mark = std::ranges::find(words, "--");
  if (mark == words.end()) return {};
  Words literal(mark + 1, words.end());
  words.erase(mark, words.end());
  return literal;
}

Words action_names(const std::vector<Command>& commands) {
  Words names;
  for (const Command& command : commands) names.push_back(command.action.name);
  return names;
}

/// The action is the first word that is neither a flag nor a flag's value. It is taken out.
Command take_action(const GameEntry& game, Words& words) {
  const std::vector<Command> commands = commands_of(&game);
  Flags switches = {{.name = "help", .value = "", .help = "", .letter = 'h'}};
  Flags all;
  for (const Command& command : commands) all = std::move(all) + command.all_flags();
  std::ranges::copy_if(all, std::back_inserter(switches),
                       [](const Flag& flag) { return flag.value.empty(); });
  std::string name = default_action;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (!is_flag(words[i])) {
      name = words[i];
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
      break;
    }
    const bool takes_a_value =
        words[i].find('=') == std::string::npos && !spells_any(words[i], switches);
    if (takes_a_value && i + 1 < words.size() && !spells_any(words[i + 1], all)) ++i;
  }
  for (const Command& command : commands) {
    if (command.action.name == lower_case(trimmed(name))) return command;
  }
  const auto is_named = [&](const Action& action) {
    return action.applies && action.name == lower_case(trimmed(name));
  };
  if (game.make_with_chance && name != "sweep" &&
      std::ranges::any_of(generic_actions(), is_named)) {
    throw InputError(fmt::format(
        "{} is only for games for two players without chance, and {} has chance or one player. Its "
        "actions are {}",
        in_quotes(name), game.info.title, listed(action_names(commands), "and")));
  }
  throw InputError(unknown_name(game.info.title + " action", name, action_names(commands)));
}

Command take_command(const Catalog& catalog, Words& words) {
  const std::string first = words.front();
  const std::string name = lower_case(trimmed(first));
  words.erase(words.begin());
  if (names_a_game_file(first)) return take_action(game_in_file(first), words);
  for (const GameEntry& game : catalog) {
    if (game.info.name == name) return take_action(game, words);
  }
  const std::vector<Command> commands = commands_of(nullptr);
  for (const Command& command : commands) {
    if (command.action.name == name) return command;
  }
  Words valid = game_names(catalog);
  for (const std::string& own : action_names(commands)) valid.push_back(own);
  if (is_flag(first)) throw InputError("name a game or a command first: " + listed(valid));
  throw InputError(unknown_name("game or command", first, valid));
}

[[noreturn]] void refuse_extra(const std::string& word, const Command& command) {
  if (!is_flag(word)) {
    throw InputError(fmt::format("'{}' did not expect {}; put a value with spaces in quotes",
                                 command.words(), in_quotes(word)));
  }
  const std::string name = word.substr(0, word.find('='));
  const auto has_flag = [&](const Action& action) {
    return action.name == command.action.name && spells_any(name, action.flags);
  };
  if (command.game != nullptr && command.game->make_with_chance &&
      std::ranges::any_of(generic_actions(), has_flag)) {
    throw InputError(fmt::format(
        "{} is only for games for two players without chance, and {} has chance or one player",
        in_quotes(name), command.game->info.title));
  }
  Words valid;
  for (const Flag& flag : command.all_flags()) valid.push_back("--" + flag.name);
  throw InputError(unknown_name("option", name, valid));
}

/// Refuses a flag that would be ignored, by what the flags declare.
void require_effects(const Flags& flags, const Arguments& arguments) {
  const auto given = [&](const std::string& name) { return arguments.has(name); };
  for (const Flag& flag : flags) {
    if (!given(flag.name)) continue;
    if (const auto other = std::ranges::find_if(flag.excludes, given);
        other != flag.excludes.end()) {
      throw InputError(fmt::format("--{} cannot go with --{}", flag.name, *other));
    }
    if (flag.needs.empty() || std::ranges::any_of(flag.needs, given)) continue;
    Words needed;
    for (const Flag& other : flags) {
      if (std::ranges::count(flag.needs, other.name) > 0) needed.push_back("--" + other.name);
    }
    throw InputError(fmt::format("--{} has no effect without {}", flag.name, listed(needed)));
  }
}

/// From here on, --position and --moves are in the game's own notation.
void respell_notation(const Command& command, Arguments& arguments) {
  if (!command.game->respell) return;
  for (const Flag& flag : command.own_flags()) {
    if ((flag.name != "position" && flag.name != "moves") || !arguments.has(flag.name)) continue;
    const std::string respelled = command.game->respell(*arguments.text(flag.name), arguments);
    arguments.remove(flag.name);
    arguments.add(flag, respelled);
  }
}

void read_flags(Words words, CommandLine& line) {
  const Command& command = *line.command;
  const Words literal = take_literal_words(words);
  words = with_values_apart(words, command.all_flags());
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.option_defaults()->ignore_case()->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  const CLI::Option* help = app.add_flag("-h,--help");
  std::vector<std::pair<Flag, const CLI::Option*>> options;
  for (const Flag& flag : command.all_flags()) {
    const std::string names =
        fmt::format("{}--{}", flag.letter != 0 ? fmt::format("-{},", flag.letter) : "", flag.name);
    options.emplace_back(flag, flag.value.empty() ? app.add_flag(names)->disable_flag_override()
                                                  : app.add_option(names)->type_name(flag.value));
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  line.help = help->count() > 0;
  if (line.help) return;

  const std::optional<Flag>& operand = command.action.operand;
  const auto add_operand = [&](const std::string& word) {
    if (!operand || line.arguments.has(operand->name)) refuse_extra(word, command);
    line.arguments.add(*operand, word);
  };
  for (const std::string& word : app.remaining()) {
    if (is_flag(word)) refuse_extra(word, command);
    add_operand(word);
  }
  std::ranges::for_each(literal, add_operand);
  if (operand && !command.action.operand_is_optional && !line.arguments.has(operand->name)) {
    throw InputError(
        fmt::format("'{}' needs {}: {}", command.words(), operand->value, operand->help));
  }
  for (const auto& [flag, option] : options) {
    for (const std::string& value : option->results()) line.arguments.add(flag, value);
  }
  require_effects(command.all_flags(), line.arguments);
  if (command.game == nullptr) return;
  respell_notation(command, line.arguments);
  line.rules = Rules(command.game->info.options);
  for (const std::string& name : line.rules.names()) {
    if (const auto value = line.arguments.text(name)) line.rules.set(name, *value);
  }
  for (const Flag& flag : command.offered_flags()) {
    if (command.has_yielded(flag)) line.arguments.remove(flag.name);
  }
}

}  // namespace

CommandLine parse_command_line(const Catalog& catalog, std::vector<std::string> words) {
  CommandLine line;
  if (words.size() > 1 && lower_case(words[0]) == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const std::string first = words.empty() ? "help" : lower_case(words[0]);
  line.help = first == "help" || first == "--help" || first == "-h";
  line.version = first == "--version";
  if (line.help || line.version) return line;
  line.command = take_command(catalog, words);
  read_flags(std::move(words), line);
  return line;
}

}  // namespace solve::tools
