#pragma once

#include <cstdint>
#include <vector>

#include "games/pyramid/bitboard.hpp"

namespace solve::fourmi {

/// A set of cells of one level, with the level's first cell as bit 0.
using Cells = std::uint64_t;

/// One level above the base, and how it rests on the level below. Above the top it has no cell.
class Level {
 public:
  Level(const pyramid::Pyramid& pyramid, int level)
      : first_(pyramid.first_cell(level)), size_(pyramid.first_cell(level + 1) - first_) {
    const int below = pyramid.first_cell(level - 1);
    all_below_ = low_bits<Cells>(first_ - below);
    under_ = {size_, [&](int cell) { return pyramid.supports(first_ + cell) >> below; }};
    over_ = {first_ - below, [&](int cell) { return pyramid.covers(below + cell) >> first_; }};
    for (int symmetry = 0; symmetry < pyramid.symmetry_count(); ++symmetry) {
      images_.emplace_back(size_, [&](int cell) {
        return bit<Cells>(pyramid.image(first_ + cell, symmetry) - first_);
      });
    }
  }

  int first_cell() const { return first_; }
  int size() const { return size_; }
  Cells all() const { return low_bits<Cells>(size_); }
  Cells part_of(Uint128 board) const { return static_cast<Cells>(board >> first_) & all(); }

  /// The cells below on which these rest.
  Cells under(Cells cells) const { return under_(cells); }
  /// The cells of this level that rest on any of those below.
  Cells over(Cells below) const { return over_(below); }
  /// The cells of this level whose supports are all among those below.
  Cells supported_by(Cells below) const { return all() & ~over(all_below_ & ~below); }
  Cells image(Cells cells, int symmetry) const { return images_[symmetry](cells); }

 private:
  int first_;
  int size_;
  Cells all_below_;
  pyramid::CellMap<Cells> under_;
  pyramid::CellMap<Cells> over_;
  std::vector<pyramid::CellMap<Cells>> images_;
};

}  // namespace solve::fourmi
