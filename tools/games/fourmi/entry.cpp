#include "games/fourmi/engines/game.hpp"
#include "tools/games/fourmi/claims.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry fourmi_entry() {
  GameEntry entry = game_entry<fourmi::TunedFourmi<Uint128>>();
  entry.make = [wide = entry.make](const Rules& rules) {
    const bool fits_a_word = pyramid::Pyramid(rules).cell_count() < 64;
    return fits_a_word ? make_any_game<fourmi::TunedFourmi<std::uint64_t>>(rules) : wide(rules);
  };
  entry.actions = {fourmi_claims_action()};
  entry.summary = fourmi_summary_extension();
  entry.examples = {"solve fourmi --board triangle",
                    "solve fourmi analyze --board triangle --moves \"4a1 3a1\"",
                    "solve fourmi table --board triangle -o triangle.json", "solve fourmi claims",
                    "solve fourmi sweep --vary board=square,triangle --vary raise=0,1,2"};
  return entry;
}

}  // namespace solve::tools
