// How other programs write Connect Four: columns counted from 0, and lists of `moves score`.
#pragma once

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

void add_connect4_spellings(GameEntry& entry);

}  // namespace solve::tools
