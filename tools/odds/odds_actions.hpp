// The actions of a game with chance, or of a game for one.
#pragma once

#include <vector>

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// For an entry that has `make_with_chance`.
std::vector<Action> odds_actions(const GameInfo& game);

Action odds_summary_action();
Action odds_analyze_action();
Action odds_table_action();
Action odds_explain_action();
Action odds_sweep_action();

/// `verify`, for a table of odds that was made from this game.
Exit verify_odds(Request& request,
                 const std::function<const GameEntry&(const std::string&)>& game_named);

}  // namespace solve::tools
