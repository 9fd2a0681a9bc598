// The commands that a catalogue of games offers, as data. Parsing, help, completion and the manual
// page all read them.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// The action of `solve GAME` with no other word.
inline constexpr const char* default_action = "summary";

/// What the user ran: "solve", or the name of a program that was built for another game.
std::string program_name();
/// Examples are written with "solve" as their first word.
std::string with_program_name(const std::string& example);

struct Command {
  /// Null for a command of the program itself.
  const GameEntry* game;
  Action action;

  /// "solve fourmi analyze".
  std::string words() const;
  Flags rule_flags() const;
  Flags own_flags() const;
  /// The game's rule options, the action's flags, and the flags that every action has.
  Flags all_flags() const;
  /// Only with a game: the action's flags, and whether one gives way to an option of the game.
  Flags offered_flags() const;
  bool has_yielded(const Flag& flag) const;
  std::vector<std::string> examples() const;
};

/// A game's commands, or with null the program's own, in the order of help.
std::vector<Command> commands_of(const GameEntry* game);

std::vector<std::string> game_names(const Catalog& catalog);
/// In any letter case. Throws InputError.
const GameEntry& game_named(const Catalog& catalog, std::string_view name);

}  // namespace solve::tools
