// Connect Four's bitboards. Columns run upwards, each with a spare bit on top that is never a
// stone, so that no line of bits wraps from one column into the next. For 4 columns of 3 rows:
//
//    3  7 11 15   spare
//    2  6 10 14
//    1  5  9 13
//    0  4  8 12   bottom
#pragma once

#include <array>

#include "solver/bits.hpp"

namespace solve::connect4 {

template <class Bits>
class Grid {
 public:
  Grid(int columns, int rows) : columns_(columns), rows_(rows), steps_{rows, rows + 1, rows + 2} {
    for (int index = 0; index < columns; ++index) bottom_ |= cell(index, 0);
    cells_ = bottom_ * low_bits<Bits>(rows);
  }

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  Bits cells() const { return cells_; }
  Bits bottom() const { return bottom_; }
  Bits spare() const { return bottom_ << rows_; }
  Bits cell(int column, int row) const { return bit<Bits>(column * (rows_ + 1) + row); }
  Bits column(int index) const { return low_bits<Bits>(rows_) << (index * (rows_ + 1)); }

  /// The lowest empty cell of each column that has one.
  Bits playable(Bits filled) const { return (filled + bottom_) & cells_; }

  bool has_four(Bits stones) const {
    Bits starts = four_starts(stones, 1);
    for (const int step : steps_) starts |= four_starts(stones, step);
    return starts != 0;
  }

  /// The cells that lie in some line of four of these.
  Bits in_fours(Bits stones) const {
    const auto along = [&](int step) {
      const Bits starts = four_starts(stones, step);
      const Bits pairs = starts | starts << step;
      return pairs | pairs << 2 * step;
    };
    return along(1) | along(steps_[0]) | along(steps_[1]) | along(steps_[2]);
  }

  /// The cells that would complete a four. Filled cells and spare bits may be among them.
  Bits threats(Bits stones) const {
    Bits threats = stones << 1 & stones << 2 & stones << 3;
    for (const int step : steps_) {
      const Bits before = stones << step;
      const Bits after = stones >> step;
      const Bits two_before = before & before << step;
      const Bits two_after = after & after >> step;
      threats |= two_before & (two_before << step | after);
      threats |= two_after & (two_after >> step | before);
    }
    return threats;
  }

  /// Left for right, spare bits included.
  Bits mirrored(Bits bits) const {
    Bits image = 0;
    for (int index = 0; index < columns_; ++index, bits >>= rows_ + 1) {
      image = image << (rows_ + 1) | (bits & low_bits<Bits>(rows_ + 1));
    }
    return image;
  }

 private:
  static Bits four_starts(Bits stones, int step) {
    const Bits pairs = stones & stones >> step;
    return pairs & pairs >> 2 * step;
  }

  int columns_;
  int rows_;
  /// From a cell to its neighbours in the next column: down, level and up.
  std::array<int, 3> steps_;
  Bits bottom_ = 0;
  Bits cells_ = 0;
};

}  // namespace solve::connect4
