#pragma once

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// The whole command line, for these games. Returns the exit status.
int run_program(int argc, char** argv, const Catalog& catalog);

}  // namespace solve::tools
