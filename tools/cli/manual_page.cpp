#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "tools/cli/documents.hpp"
#include "tools/cli/help.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {
namespace {

/// One line of text in which roff finds no request, and which can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '`':
        line += "\\(ga";
        break;
      case '\n':
        line += ' ';
        break;
      default:
        line += letter;
    }
  }
  return line + '\n';
}

std::string entry(std::string_view term, std::string_view explanation) {
  return ".TP\n.B\n" + roff(term) + roff(explanation);
}

std::string flag_entries(const Flags& flags) {
  std::string text;
  for (const Flag& flag : flags) text += entry(flag_usage(flag), flag.help);
  return text;
}

std::string example_lines(const std::vector<std::string>& examples) {
  if (examples.empty()) return "";
  std::string text = ".PP\n.EX\n";
  for (const std::string& example : examples) text += roff(with_program_name(example));
  return text + ".EE\n";
}

std::string command_entry(const std::string& words, const Action& action, const Flags& flags) {
  std::string text = ".SS\n" + roff(action.operand ? words + ' ' + action.operand->value : words) +
                     roff(action.summary);
  if (action.operand) text += entry(action.operand->value, action.operand->help);
  return text + flag_entries(flags) + example_lines(action.examples);
}

bool has_own(const GameEntry& game, const std::string& action) {
  return std::ranges::count(game.actions, action, &Action::name) > 0;
}

/// The generic actions, each once, with the flags that it has for any of the games.
std::string shared_actions(const Catalog& catalog) {
  std::vector<std::pair<Action, Flags>> actions;
  for (const GameEntry& game : catalog) {
    for (const Command& command : commands_of(&game)) {
      if (has_own(game, command.action.name)) continue;
      auto known = std::ranges::find(actions, command.action.name,
                                     [](const auto& one) { return one.first.name; });
      if (known == actions.end()) known = actions.insert(known, {command.action, {}});
      for (const Flag& flag : command.own_flags()) {
        if (std::ranges::count(known->second, flag.name, &Flag::name) == 0) {
          known->second.push_back(flag);
        }
      }
    }
  }
  std::ranges::stable_sort(actions, {}, [](const auto& one) { return one.first.order; });
  std::string text;
  for (const auto& [action, flags] : actions) {
    const std::string name = action.name == default_action ? "" : ' ' + action.name;
    text += command_entry(program_name() + " GAME" + name, action, flags);
  }
  return text;
}

std::string upper_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter & 0xFF));
  return text;
}

std::string game_section(const GameEntry& game) {
  const std::vector<Command> commands = commands_of(&game);
  std::vector<std::string> names;
  std::string own;
  for (const Command& command : commands) {
    names.push_back(command.action.name);
    if (has_own(game, command.action.name)) {
      own += command_entry(command.words(), command.action, command.own_flags());
    }
  }
  return ".SH\n" + roff(upper_case(game.info.name)) +
         roff(game.info.title + ": " + summary_of(game.info)) + ".PP\n" +
         roff(fmt::format("Actions: {}.", fmt::join(names, ", "))) +
         flag_entries(commands.front().rule_flags()) + example_lines(game.examples) + own;
}

}  // namespace

std::string manual_page(const Catalog& catalog) {
  const std::string name = program_name();
  std::string text = fmt::format(R"(.TH {1} 1 "" "solve {2}" "User Commands"
.ad l
.nh
.SH NAME
{0} \- exact game solver
.SH SYNOPSIS
.B {0}
\fIGAME\fR [\fIACTION\fR] [\fIoptions\fR]
.br
.B {0}
\fICOMMAND\fR [\fIoptions\fR]
.br
.B {0} \-\-version
.SH DESCRIPTION
{3}.PP
A value is win, loss or draw for the player to move, and is always a proof. What is not proved is
called unknown, or an estimate. A distance counts plies, and a ply is one player's move.
Every command has its own \fB\-\-help\fR.
.SH OPTIONS
Every command takes these. A game's section below gives its rule options.
)",
                                 name, upper_case(name), SOLVE_VERSION, roff(program_summary));
  text +=
      flag_entries(common_flags()) + ".SH ACTIONS\n" + shared_actions(catalog) + ".SH COMMANDS\n";
  for (const Command& command : commands_of(nullptr)) {
    text += command_entry(command.words(), command.action, command.own_flags());
  }
  for (const GameEntry& game : catalog) text += game_section(game);
  text += ".SH EXIT STATUS\n";
  for (const auto& [status, meaning] : exit_statuses) text += entry(status, meaning);
  return text + ".SH ENVIRONMENT\n" +
         entry("NO_COLOR", "if set and not empty, text is never bold") +
         entry("SOLVE_CPU", "plain turns off the AVX2 and BMI2 code, which changes no result");
}

}  // namespace solve::tools
