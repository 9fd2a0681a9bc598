// How Ludicitude's finished set-ups turn out: all of them from a table, or a sample by search.
#pragma once

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

Action setups_action();

/// Adds the set-ups to the summary of a solved game, and advice to that of an unsolved one.
Extension setups_summary();

}  // namespace solve::tools
