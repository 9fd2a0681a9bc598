#include "games/coucou/engines/game.hpp"
#include "tools/games/coucou/records.hpp"
#include "tools/games/coucou/rules_of_thumb.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry coucou_entry() {
  GameEntry entry = game_entry<coucou::TunedCoucou>();
  entry.examples = {"solve coucou --board triangle", "solve coucou --board triangle --nest tempo",
                    "solve coucou analyze --board triangle --moves \"1a1 1c2\"", "solve coucou"};
  entry.rules_of_thumb = coucou_rules_of_thumb;
  entry.record = shipped_record;
  return entry;
}

}  // namespace solve::tools
