#include "tools/cli/help.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

std::string help_section(std::string_view heading, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", emphasised(heading), body);
}

/// A term, then its explanation in a column of its own.
std::string help_entry(const std::string& term, const std::string& explanation) {
  constexpr std::size_t column = 28;
  const std::string text = wrapped(explanation, column);
  if (term.size() + 4 > column) return fmt::format("  {}\n{}", term, text);
  return "  " + term + text.substr(term.size() + 2);
}

std::string flag_help(const Flags& flags) {
  std::string text;
  for (const Flag& flag : flags) text += help_entry(flag_usage(flag), flag.help);
  return text;
}

/// With a space in front, if there is one.
std::string operand_usage(const Action& action) {
  if (!action.operand) return "";
  return action.operand_is_optional ? " [" + action.operand->value + ']'
                                    : ' ' + action.operand->value;
}

std::string action_entries(const GameEntry* game) {
  std::string text;
  for (const Command& command : commands_of(game)) {
    const Action& action = command.action;
    const std::string name = action.name == default_action ? "(none)" : action.name;
    text += help_entry(name + operand_usage(action), action.summary);
  }
  return text;
}

std::string example_help(const std::vector<std::string>& examples) {
  std::string text;
  for (const std::string& example : examples) text += indented(with_program_name(example));
  return text;
}

}  // namespace

std::string flag_usage(const Flag& flag) {
  const std::string value =
      flag.choices.empty() ? flag.value : fmt::to_string(fmt::join(flag.choices, "|"));
  return fmt::format("{}--{}{}{}", flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "",
                     flag.name, value.empty() ? "" : " ", value);
}

std::string program_help(const Catalog& catalog) {
  std::string games;
  std::vector<std::string> examples;
  for (const GameEntry& game : catalog) {
    games += help_entry(game.info.name, summary_of(game.info));
    examples.insert(examples.end(), game.examples.begin(), game.examples.end());
  }
  if (game_file_support()) {
    games += help_entry("FILE.lua", "a game of your own; `new` writes one to start from");
    examples.insert(examples.end(), {"solve new mine.lua", "solve mine.lua"});
  }
  examples.push_back(fmt::format("solve {} --help", catalog.front().info.name));
  std::string statuses;
  for (const auto& [status, meaning] : exit_statuses) statuses += help_entry(status, meaning);
  return fmt::format(
             "{0}\n\nUsage: {1} GAME [ACTION] [options]\n       {1} COMMAND [options]\n"
             "       {1} --version\n",
             program_summary, program_name()) +
         help_section("Games", games) + help_section("Commands", action_entries(nullptr)) +
         help_section("Examples", example_help(examples)) + help_section("Exit status", statuses);
}

std::string command_help(const Command& command) {
  const Action& action = command.action;
  const bool is_default = action.name == default_action;
  std::vector<std::string> examples = command.examples();
  if (is_default && !command.game->examples.empty()) examples = command.game->examples;
  return fmt::format(
             "{}\nUsage: {}{}{} [options]\n",
             wrapped(is_default ? command.game->info.title + ": " + summary_of(command.game->info)
                                : command.words() + ": " + action.summary),
             command.words(), is_default ? " [ACTION]" : "", operand_usage(action)) +
         help_section("Actions (each has its own --help)",
                      is_default ? action_entries(command.game) : "") +
         help_section("Argument", action.operand
                                      ? help_entry(action.operand->value, action.operand->help)
                                      : "") +
         help_section("Rules", flag_help(command.rule_flags())) +
         help_section("Options", flag_help(command.own_flags() + common_flags())) +
         help_section("Examples", example_help(examples));
}

}  // namespace solve::tools
