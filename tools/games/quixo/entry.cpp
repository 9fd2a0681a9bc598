#include "games/calibration/quixo_ranking.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry quixo_entry() { return game_entry<quixo::Quixo>(); }

}  // namespace solve::tools
