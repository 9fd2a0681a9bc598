#include "tools/program/help.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/request.hpp"
#include "tools/text_view.hpp"

namespace solve::tools {
namespace {

std::string section(std::string_view heading, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", emphasised(heading), body);
}

/// A term, then its explanation in a column of its own.
std::string entry(const std::string& term, const std::string& explanation) {
  constexpr std::size_t column = 28;
  const std::string text = wrapped(explanation, column);
  if (term.size() + 4 > column) return fmt::format("  {}\n{}", term, text);
  return "  " + term + text.substr(term.size() + 2);
}

std::string flag_entries(const Flags& flags) {
  std::string text;
  for (const Flag& flag : flags) text += entry(flag_usage(flag), flag.help);
  return text;
}

std::string action_entries(const GameEntry* game) {
  std::string text;
  for (const Command& command : commands_of(game)) {
    const Action& action = command.action;
    const std::string name = action.name == default_action ? "(none)" : action.name;
    text += entry(action.operand ? name + ' ' + action.operand->value : name, action.summary);
  }
  return text;
}

std::string example_lines(const std::vector<std::string>& examples) {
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
    games += entry(game.info.name, game.info.summary);
    examples.insert(examples.end(), game.examples.begin(), game.examples.end());
  }
  examples.push_back(fmt::format("solve {} --help", catalog.front().info.name));
  std::string statuses;
  for (const auto& [status, meaning] : exit_statuses) statuses += entry(status, meaning);
  return fmt::format(
             "{0}\n\nUsage: {1} GAME [ACTION] [options]\n       {1} COMMAND [options]\n"
             "       {1} --version\n",
             program_summary, program_name()) +
         section("Games", games) + section("Commands", action_entries(nullptr)) +
         section("Examples", example_lines(examples)) + section("Exit status", statuses);
}

std::string command_help(const Command& command) {
  const Action& action = command.action;
  const bool is_default = action.name == default_action;
  std::vector<std::string> examples = command.examples();
  if (is_default && !command.game->examples.empty()) examples = command.game->examples;
  return fmt::format(
             "{}\nUsage: {}{}{} [options]\n",
             wrapped(is_default ? command.game->info.title + ": " + command.game->info.summary
                                : command.words() + ": " + action.summary),
             command.words(), is_default ? " [ACTION]" : "",
             action.operand ? ' ' + action.operand->value : "") +
         section("Actions (each has its own --help)",
                 is_default ? action_entries(command.game) : "") +
         section("Argument",
                 action.operand ? entry(action.operand->value, action.operand->help) : "") +
         section("Rules", flag_entries(command.rule_flags())) +
         section("Options", flag_entries(command.own_flags() + common_flags())) +
         section("Examples", example_lines(examples));
}

}  // namespace solve::tools
