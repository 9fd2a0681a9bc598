#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"

namespace solve::tools {

struct CommandLine {
  /// Nothing when only the program's help or version is asked for.
  std::optional<Command> command;
  bool help = false;
  bool version = false;
  Rules rules;
  Arguments arguments;
};

/// The words after the program's name. Throws InputError, naming the nearest valid word.
CommandLine parse_command_line(const Catalog& catalog, std::vector<std::string> words);

}  // namespace solve::tools
