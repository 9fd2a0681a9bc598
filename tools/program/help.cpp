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
  for (const Flag& flag : flags) {
    const std::string value =
        flag.choices.empty() ? flag.value : fmt::to_string(fmt::join(flag.choices, "|"));
    text +=
        entry(fmt::format("{}--{} {}", flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "",
                          flag.name, value),
              flag.help);
  }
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
  return indented(fmt::to_string(fmt::join(examples, "\n")));
}

}  // namespace

std::string program_help(const Catalog& catalog) {
  std::string games;
  std::vector<std::string> examples;
  for (const GameEntry& game : catalog) {
    games += entry(game.info.name, game.info.summary);
    examples.insert(examples.end(), game.examples.begin(), game.examples.end());
  }
  examples.push_back(fmt::format("solve {} --help", catalog.front().info.name));
  return "An exact game solver: who wins, how fast, and how much room there is for error.\n\n"
         "Usage: solve GAME [ACTION] [options]\n"
         "       solve COMMAND [options]\n"
         "       solve --version\n" +
         section("Games", games) + section("Commands", action_entries(nullptr)) +
         section("Examples", example_lines(examples)) +
         section("Exit status", entry("0", "an answer, even if it is 'unknown'") +
                                    entry("1", "a claim is false or unsettled, or a check fails") +
                                    entry("2", "bad usage or input") +
                                    entry("3", "out of memory, disk or time, with no answer"));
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
