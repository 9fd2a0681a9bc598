// A pyramid's cells as text and in pictures. A "cells" string has one character for each cell, '.'
// where empty.
#pragma once

#include <string>
#include <string_view>

#include "games/pyramid/pyramid.hpp"
#include "solver/picture.hpp"

namespace solve::pyramid {

/// The levels from the base up, joined by '/'.
std::string format_levels(const Pyramid& pyramid, std::string_view cells);

/// The inverse, for text without spaces whose pieces are among the characters of `pieces`.
/// Throws InputError for a wrong length, another character or a floating piece.
std::string parse_levels(const Pyramid& pyramid, std::string_view levels, std::string_view pieces);

/// Reads the board and its size off the levels' lengths.
void infer_board(std::string_view levels, Rules& rules);

/// The levels side by side, with row letters and column numbers.
std::string draw_levels(const Pyramid& pyramid, std::string_view cells);

/// A disc with the cell's name, where it is when the pyramid is seen from above.
Spot spot_from_above(const Pyramid& pyramid, int cell);
/// The same, with the levels drawn apart: the base, and the others in a row below it.
Spot spot_on_its_level(const Pyramid& pyramid, int cell);

}  // namespace solve::pyramid
