#include "games/ludicitude/engines/game.hpp"
#include "tools/games/ludicitude/findings.hpp"
#include "tools/games/ludicitude/setups.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry ludicitude_entry() {
  GameEntry entry = game_entry<ludicitude::TunedLudicitude>();
  entry.examples = {
      "solve ludicitude --size 4 --blocks 5", "solve ludicitude setups --stuck step --depth 5",
      "solve ludicitude analyze --position \"a2,a5,b3:b,c1:b,c3,c4,d5:y,e5:y b a5 e1\" --depth 7"};
  entry.actions = {setups_action()};
  entry.summary = add_ludicitude_findings;
  return entry;
}

}  // namespace solve::tools
