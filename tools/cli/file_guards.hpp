// Checks, made before any work, that a command loses no file.
#pragma once

#include "solver/base/replacement.hpp"
#include "tools/input/arguments.hpp"

namespace solve::tools {

/// Throws InputError if what a command writes is also its input, or its other output. Standard
/// input and output count, where the shell has joined them to files.
void require_separate_files(const Arguments& arguments);

/// --replace, which is refused without one of `writing_flags`, if there are any.
Flag replace_flag(std::vector<std::string> writing_flags = {});
Replace replace_choice(const Arguments& arguments);

}  // namespace solve::tools
