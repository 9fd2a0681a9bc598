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

}  // namespace solve::fourmi
