#include "games/ludicitude/ranking.hpp"
#include "tools/games/ludicitude/setups.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry ludicitude_entry() {
  GameEntry entry = game_entry<ludicitude::Ludicitude>();
  entry.actions = {setups_action()};
  entry.summary = setups_summary();
  return entry;
}

}  // namespace solve::tools
