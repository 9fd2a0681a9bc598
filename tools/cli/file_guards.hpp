// Checks, made before any work, that a command loses no file.
#pragma once

#include "tools/input/arguments.hpp"

namespace solve::tools {

/// Throws InputError if what a command writes is also its input, or its other output. Standard
/// input and output count, where the shell has joined them to files.
void require_separate_files(const Arguments& arguments, const std::string& game_file);

}  // namespace solve::tools
