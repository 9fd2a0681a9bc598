#include "games/quixo/engines/game.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry quixo_entry() {
  GameEntry entry = game_entry<quixo::TunedQuixo>();
  entry.examples = {"solve quixo --size 4", "solve quixo analyze --moves \"a1-c1 a3-a1\""};
  return entry;
}

}  // namespace solve::tools
