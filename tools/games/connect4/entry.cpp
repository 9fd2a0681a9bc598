#include "games/connect4/engines/game.hpp"
#include "tools/games/connect4/spellings.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry connect4_entry() {
  GameEntry entry = game_entry<connect4::TunedConnect4>();
  entry.examples = {"solve connect4 --columns 5 --rows 4",
                    "solve connect4 analyze --position 274552224131661",
                    "solve connect4 --positions - --json"};
  add_connect4_spellings(entry);
  return entry;
}

}  // namespace solve::tools
