#include "tools/games/rambots/actions.hpp"

namespace solve::tools {

GameEntry rambots_entry() {
  GameEntry entry{.info = rambots::info()};
  entry.examples = {"solve rambots new --players 2 -o round.json",
                    "solve rambots resolve round.json --program red=g3N,r1W",
                    "solve rambots best round.json --robot green",
                    "solve rambots equilibrium round.json --actions 3", "solve rambots play"};
  entry.actions = {rambots_summary_action(),  rambots_new_action(),  rambots_resolve_action(),
                   rambots_tree_action(),     rambots_best_action(), rambots_equilibrium_action(),
                   rambots_playtest_action(), rambots_play_action()};
  entry.playtester = rambots_playtester();
  return entry;
}

}  // namespace solve::tools
