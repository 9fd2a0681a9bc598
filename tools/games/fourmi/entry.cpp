#include "games/fourmi/fourmi.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {

GameEntry fourmi_entry() {
  GameEntry entry = game_entry<fourmi::Fourmi<Uint128>>();
  entry.make = [wide = entry.make](const Rules& rules) {
    const bool fits_a_word = pyramid::Pyramid(rules).cell_count() < 64;
    return fits_a_word ? make_any_game<fourmi::Fourmi<std::uint64_t>>(rules) : wide(rules);
  };
  return entry;
}

}  // namespace solve::tools
