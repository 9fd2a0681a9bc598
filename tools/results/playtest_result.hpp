// The result of `playtest`, and the flags that set its matches.
#pragma once

#include "solver/analysis/playtests/playtest.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

struct MatchResult {
  PlayedGame game;
  State position;
  Match match;
  PlaytestResult played;
};

Flags playtest_flags();
/// What the flags alone say. Where they name no players, those are random.
Match match_from(const Arguments& arguments);
/// With the defaults that suit the game.
Match match_for(const PlayedGame& game, const State& root, Arguments arguments,
                const Budget& budget);
bool needs_a_table(const Match& match);
/// Memory for the players, and a table if one of them is perfect.
Lease lease_for(const Study& study, const Match& match, const Budget& budget);

/// Plays from the study's root.
MatchResult playtest_result(const Study& study, const Match& match, const Budget& budget,
                            const OnGame& on_game = {});
/// `best` is for perfect players.
MatchResult playtest_result(const PlayedGame& game, const BestPlay* best, const State& root,
                            const Match& match, const Budget& budget, const OnGame& on_game = {});

/// The game's own playtester, or else the one for two-player games. It refers to `entry`.
Playtester playtester_of(const GameEntry& entry);

}  // namespace solve::tools
