// Games that a command names by the path of a file. A program has them only if it offers a reader,
// so that one built for a C++ game needs no interpreter.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

struct GameFileSupport {
  /// Throws InputError for a mistake in the file.
  std::function<GameEntry(const std::string& path, std::string_view text)> read;
  std::size_t most_bytes = 0;
  /// The command that writes a first file.
  Action new_file;
  /// Whether compiled code has answered nearly all positions, since it was ready.
  std::function<bool()> ran_compiled;
};

/// Call it before the program runs.
void offer_game_files(GameFileSupport support);
const std::optional<GameFileSupport>& game_file_support();

/// Whether the word ends in ".lua", in a program that reads such files.
bool names_a_game_file(std::string_view word);

/// Each file is read once, and its entry lasts as long as the program. Throws InputError.
const GameEntry& game_in_file(const std::string& path);
bool has_read_a_game_file();

}  // namespace solve::tools
