// The result of `playtest`, and the flags that set its matches.
#pragma once

#include "solver/analysis/playtests/playtest.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

struct MatchResult {
  const AnyGame& game;
  State position;
  Match match;
  PlaytestResult played;
};

Flags playtest_flags();
Match match_from(const Arguments& arguments);
bool needs_a_table(const Match& match);
/// Memory for the players, and a table if one of them is perfect.
Lease lease_for(const Study& study, const Match& match, const Budget& budget);

/// Plays from the study's root.
MatchResult playtest_result(const Study& study, const Match& match, const Budget& budget,
                            const OnGame& on_game = {});

/// The game's own playtester, or else the one for two-player games. It refers to `entry`.
Playtester playtester_of(const GameEntry& entry);

}  // namespace solve::tools
