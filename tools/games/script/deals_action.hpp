// `deals`: the share of the deals of a shuffled set-up that each side wins.
#pragma once

#include "games/script/source.hpp"
#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// Adds the action. The plain command then runs it too, unless a flag asks about one deal.
void add_deals_action(GameEntry& entry, const script::Source& source);

}  // namespace solve::tools
