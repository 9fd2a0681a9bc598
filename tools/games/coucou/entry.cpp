#include "games/coucou/coucou.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry coucou_entry() { return game_entry<coucou::Coucou>(); }

}  // namespace solve::tools
