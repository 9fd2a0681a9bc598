// The two pyramids' geometry: cells, supports, symmetries and names.
//
// Cells are numbered from the base up, each level row by row, so that bit i of a board is
// character i of its text. For the triangle of size 4:
//
//        0              level 1 (index 0): bits 0-9
//       1 2       10          level 2: bits 10-15
//      3 4 5     11 12     16       level 3: bits 16-18
//     6 7 8 9   13 14 15  17 18  19       level 4: bit 19
#pragma once

#include <string>
#include <vector>

#include "solver/bits.hpp"
#include "solver/rules.hpp"

namespace solve::pyramid {

enum class Shape { square, triangle };

/// The largest pyramids whose cells fit in 128 bits.
constexpr int max_size(Shape shape) { return shape == Shape::square ? 6 : 8; }

inline constexpr const char* board_wording = "the {board}{size|4=| of size {size}}";

/// The options that both pyramid games share.
Option board_option();
Option size_option();
Option raise_option();

/// The most levels that a raise may climb, with `any` as a number.
int raise_limit(const Rules& rules);

/// All three count from 0.
struct Place {
  int level;
  int row;
  int column;
};

class Pyramid {
 public:
  /// Size 0 is the pyramid with no cell. Throws InputError past max_size.
  Pyramid(Shape shape, int size);
  explicit Pyramid(const Rules& rules);

  Shape shape() const { return shape_; }
  int size() const { return size_; }
  int cell_count() const { return static_cast<int>(places_.size()); }

  const Place& place(int cell) const { return places_[cell]; }
  /// -1 for a place outside the pyramid.
  int cell_at(Place place) const;
  int row_length(int level, int row) const {
    return shape_ == Shape::square ? size_ - level : row + 1;
  }
  /// cell_count() for a level above the top.
  int first_cell(int level) const { return level_starts_[level < size_ ? level : size_]; }
  Uint128 level_cells(int level) const {
    return low_bits<Uint128>(first_cell(level + 1)) - low_bits<Uint128>(first_cell(level));
  }

  /// The cells that this one rests on, and those that rest on it.
  Uint128 supports(int cell) const { return supports_[cell]; }
  Uint128 covers(int cell) const { return covers_[cell]; }

  /// Symmetry 0 is the identity.
  int symmetry_count() const { return shape_ == Shape::square ? 8 : 6; }
  int image(int cell, int symmetry) const { return images_[symmetry * cell_count() + cell]; }

  /// "2c3": the level from 1, the row's letter, the column from 1.
  std::string cell_name(int cell) const;

 private:
  Place image_of(Place place, int symmetry) const;

  Shape shape_;
  int size_;
  std::vector<Place> places_;
  std::vector<int> level_starts_;
  std::vector<Uint128> supports_;
  std::vector<Uint128> covers_;
  std::vector<int> images_;
};

}  // namespace solve::pyramid
