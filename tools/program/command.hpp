// The commands that a catalogue of games offers, as data. Parsing, help, completion and the manual
// page all read them.
#pragma once

#include <string>
#include <vector>

#include "tools/game_entry.hpp"

namespace solve::tools {

/// The action of `solve GAME` with no other word.
inline constexpr const char* default_action = "summary";

struct Command {
  /// Null for a command of the program itself.
  const GameEntry* game;
  Action action;

  /// "solve fourmi analyze".
  std::string words() const;
  Flags rule_flags() const;
  Flags own_flags() const;
  std::vector<std::string> examples() const;
};

/// A game's commands, or with null the program's own, in the order of help.
std::vector<Command> commands_of(const GameEntry* game);

std::vector<std::string> game_names(const Catalog& catalog);
/// In any letter case. Throws InputError.
const GameEntry& game_named(const Catalog& catalog, std::string_view name);

}  // namespace solve::tools
