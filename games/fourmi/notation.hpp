#pragma once

#include <string>
#include <string_view>

#include "games/pyramid/pyramid.hpp"
#include "solver/picture.hpp"

namespace solve::fourmi {

std::string format_position(const pyramid::Pyramid& pyramid, Uint128 filled);
std::string draw_position(const pyramid::Pyramid& pyramid, Uint128 filled);
Uint128 parse_position(const pyramid::Pyramid& pyramid, std::string_view text);
void infer_board(std::string_view text, Rules& rules);

/// "2a1", "2a1+2b2" or "1a1-2c3".
std::string format_move(const pyramid::Pyramid& pyramid, Uint128 filled, Uint128 move);
/// "2b2+2a1" becomes "2a1+2b2".
std::string sort_taken_cells(std::string_view move);

/// From above, where every free piece shows.
Picture picture_from_above(const pyramid::Pyramid& pyramid, Uint128 filled);

}  // namespace solve::fourmi
