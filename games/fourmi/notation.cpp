#include "games/fourmi/notation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/pyramid/notation.hpp"
#include "solver/text.hpp"

namespace solve::fourmi {
namespace {

std::string cells_of(const pyramid::Pyramid& pyramid, Uint128 filled) {
  std::string cells(pyramid.cell_count(), '.');
  for (const int cell : EachBit(filled)) cells[cell] = 'o';
  return cells;
}

}  // namespace

std::string format_position(const pyramid::Pyramid& pyramid, Uint128 filled) {
  return format_levels(pyramid, cells_of(pyramid, filled));
}

std::string draw_position(const pyramid::Pyramid& pyramid, Uint128 filled) {
  return draw_levels(pyramid, cells_of(pyramid, filled));
}

Uint128 parse_position(const pyramid::Pyramid& pyramid, std::string_view text) {
  const std::string cells = parse_levels(pyramid, lower_case(without_spaces(text)), "o");
  Uint128 filled = 0;
  for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
    if (cells[cell] == 'o') filled |= bit<Uint128>(cell);
  }
  return filled;
}

void infer_board(std::string_view text, Rules& rules) {
  pyramid::infer_board(without_spaces(text), rules);
}

std::string format_move(const pyramid::Pyramid& pyramid, Uint128 filled, Uint128 move) {
  std::string name;
  for (const int cell : EachBit(move)) {
    if (!name.empty()) name += (filled & bit<Uint128>(cell)) != 0 ? '+' : '-';
    name += pyramid.cell_name(cell);
  }
  return name;
}

std::string sort_taken_cells(std::string_view move) {
  std::vector<std::string> cells = split(move, '+');
  std::ranges::sort(cells);
  return fmt::to_string(fmt::join(cells, "+"));
}

Picture picture_from_above(const pyramid::Pyramid& pyramid, Uint128 filled) {
  constexpr int lighter_woods = 3;
  Picture picture{.legend = "The pyramid is seen from above, and higher pieces are lighter."};
  picture.prompts = {{"+", "another piece to take with it"}, {"-", "the cell to raise it to"}};
  for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
    const int level = pyramid.place(cell).level;
    Spot spot = spot_from_above(pyramid, cell);
    spot.width = 0.96;
    Spot piece = spot;
    if (level > 0) {
      spot.paint = Spot::Paint::unseen;
      spot.width = 0.62;
    }
    picture.board.push_back(spot);
    if ((filled & bit<Uint128>(cell)) == 0) continue;
    piece.paint = static_cast<Spot::Paint>(static_cast<int>(Spot::Paint::darkest_wood) +
                                           std::min(level, lighter_woods));
    piece.layer = level;
    piece.writes_name = (filled & pyramid.covers(cell)) == 0;
    picture.pieces.push_back(piece);
  }
  return picture;
}

}  // namespace solve::fourmi
