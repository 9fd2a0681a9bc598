#include "games/pyramid/pyramid.hpp"

#include <array>

#include <fmt/format.h>

#include "solver/error.hpp"

namespace solve::pyramid {

Option board_option() {
  return Option::choice("board", {"square", "triangle"}, "the shape of the pyramid's base")
      .with_meaning("the pyramid's base is a {board}");
}

Option size_option() {
  return Option::number(
             "size", 4, {1, max_size(Shape::triangle)},
             fmt::format("the side of the base, at most {} on the square", max_size(Shape::square)))
      .with_meaning("the side of the base is {size}");
}

Option raise_option() {
  return Option::number("raise", 2, {0, max_size(Shape::triangle) - 1},
                        "the most levels that a raised piece may climb", {"any"})
      .with_meaning(
          "{raise|0=no piece may be raised|1=a raised piece climbs one level|any=a raised piece "
          "may climb to any level|a raised piece climbs at most {raise} levels}");
}

int raise_limit(const Rules& rules) {
  return rules.text("raise") == "any" ? max_size(Shape::triangle) : rules.number("raise");
}

Pyramid::Pyramid(const Rules& rules)
    : Pyramid(rules.choice<Shape>("board"), rules.number("size")) {}

Pyramid::Pyramid(Shape shape, int size) : shape_(shape), size_(size) {
  if (size > max_size(shape)) {
    throw InputError(fmt::format("--size {} is too large: the {} board goes up to size {}", size,
                                 board_option().words[static_cast<int>(shape)], max_size(shape)));
  }
  for (int level = 0; level < size; ++level) {
    level_starts_.push_back(cell_count());
    for (int row = 0; row < size - level; ++row) {
      for (int column = 0; column < row_length(level, row); ++column) {
        places_.push_back({level, row, column});
      }
    }
  }
  level_starts_.push_back(cell_count());

  supports_.resize(places_.size());
  covers_.resize(places_.size());
  for (int cell = first_cell(1); cell < cell_count(); ++cell) {
    const auto [level, row, column] = places_[cell];
    for (const auto& [down, right] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
      if (shape == Shape::triangle && right > down) continue;
      const int support = cell_at({level - 1, row + down, column + right});
      supports_[cell] |= bit<Uint128>(support);
      covers_[support] |= bit<Uint128>(cell);
    }
  }
  for (int symmetry = 0; symmetry < symmetry_count(); ++symmetry) {
    for (const Place& place : places_) images_.push_back(cell_at(image_of(place, symmetry)));
  }
}

int Pyramid::cell_at(Place place) const {
  const auto [level, row, column] = place;
  if (level < 0 || row < 0 || row >= size_ - level) return -1;
  if (column < 0 || column >= row_length(level, row)) return -1;
  const int row_start = shape_ == Shape::square ? row * (size_ - level) : row * (row + 1) / 2;
  return first_cell(level) + row_start + column;
}

std::string Pyramid::cell_name(int cell) const {
  const auto [level, row, column] = places_[cell];
  return {static_cast<char>('1' + level), static_cast<char>('a' + row),
          static_cast<char>('1' + column)};
}

Place Pyramid::image_of(Place place, int symmetry) const {
  auto [level, row, column] = place;
  const int last = size_ - level - 1;
  if (shape_ == Shape::square) {
    if ((symmetry & 1) != 0) column = last - column;
    if ((symmetry & 2) != 0) row = last - row;
    return (symmetry & 4) != 0 ? Place{level, column, row} : Place{level, row, column};
  }
  // A triangle's symmetries permute a cell's distances to the three sides.
  std::array<int, 3> to_side = {last - row, column, row - column};
  if ((symmetry & 1) != 0) std::swap(to_side[1], to_side[2]);
  const int turn = symmetry / 2;
  return {level, last - to_side[turn], to_side[(turn + 1) % 3]};
}

}  // namespace solve::pyramid
