// Ludicitude's board, its blocks and its symmetries. Every size uses the same bits:
//
//    row 8 |  7 15 23 31 39 47 55 63
//     ...  |
//    row 2 |  1  9 17 25 33 41 49 57         A set of corners has four bits:   1 . 3
//    row 1 |  0  8 16 24 32 40 48 56                                           . . .
//             a  b  c  d  e  f  g  h                                           0 . 2
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

#include "solver/bits.hpp"

namespace solve::ludicitude {

using Cells = std::uint64_t;
using Corners = std::uint8_t;

inline constexpr int max_size = 8;
inline constexpr int symmetries = 8;
inline constexpr Corners all_corners = 15;

constexpr int cell_at(int file, int row) { return file * max_size + row; }
constexpr int file_of(int cell) { return cell / max_size; }
constexpr int rank_of(int cell) { return cell % max_size; }

inline std::string cell_name(int cell) {
  return {static_cast<char>('a' + file_of(cell)), static_cast<char>('1' + rank_of(cell))};
}

/// "c1c2".
inline std::string cell_names(Cells cells) {
  std::string names;
  for (const int cell : EachBit(cells)) names += cell_name(cell);
  return names;
}

/// A direction is the difference that one step makes to a cell's number.
inline constexpr int north = 1;
inline constexpr int east = max_size;
inline constexpr std::array<int, 4> directions = {north, east, -north, -east};

constexpr Cells shifted(Cells cells, int direction) {
  constexpr Cells first_rank = 0x0101010101010101U;
  if (direction == north) return cells << 1 & ~first_rank;
  if (direction == -north) return (cells & ~first_rank) >> 1;
  return direction == east ? cells << east : cells >> east;
}

constexpr Cells neighbours(Cells cells) {
  return shifted(cells, north) | shifted(cells, -north) | shifted(cells, east) |
         shifted(cells, -east);
}

enum Posture : std::uint8_t { standing, along_file, along_rank };
inline constexpr std::array<Posture, 3> postures = {standing, along_file, along_rank};

/// A block, or none. Its anchor is the lower of its cells. Blocks sort as their names do.
///
///   bit  7 6 5 4 3 2 | 1 0
///           anchor   | posture
class Block {
 public:
  constexpr Block() = default;
  constexpr Block(int anchor, Posture posture) : code_(anchor << 2 | posture) {}

  /// The block that lies on a cell and on its neighbour in a direction.
  static constexpr Block lying(int cell, int direction) {
    return {direction > 0 ? cell : cell + direction,
            direction % east == 0 ? along_rank : along_file};
  }

  constexpr bool exists() const { return code_ != none; }
  constexpr int code() const { return code_; }
  constexpr int anchor() const { return code_ >> 2; }
  constexpr Posture posture() const { return static_cast<Posture>(code_ & 3); }
  constexpr bool stands() const { return posture() == standing; }
  constexpr Cells cells() const {
    constexpr std::array<Cells, 4> shapes = {1, 1 | 1 << north, 1 | 1 << east, 0};
    return shapes[code_ & 3] << anchor();
  }
  constexpr Block moved(int offset) const { return {anchor() + offset, posture()}; }

  friend constexpr auto operator<=>(Block, Block) = default;

 private:
  static constexpr std::uint8_t none = 0xFF;
  std::uint8_t code_ = none;
};

/// Where the blocks are.
struct Layout {
  /// By posture.
  std::array<Cells, 3> anchors{};

  Cells all_anchors() const { return anchors[standing] | lying_anchors(); }
  Cells lying_anchors() const { return anchors[along_file] | anchors[along_rank]; }
  Cells covered() const {
    return all_anchors() | anchors[along_file] << north | anchors[along_rank] << east;
  }
  int count() const { return count_bits(all_anchors()); }

  Block block_at(int anchor) const {
    const auto posture = (anchors[along_file] >> anchor & 1) | (anchors[along_rank] >> anchor & 1)
                                                                   << 1;
    return {anchor, static_cast<Posture>(posture)};
  }
  /// How many blocks sort before this one.
  int index_of(Block block) const {
    return count_bits(all_anchors() & low_bits<Cells>(block.anchor()));
  }
  /// The anchors of the blocks that a pawn could step to from this one, were they all pawnless.
  Cells steps_from(Block block) const {
    const Cells around = neighbours(block.cells()) & ~block.cells();
    if (block.stands()) return around & anchors[standing];
    return ((around | around >> north) & anchors[along_file]) |
           ((around | around >> east) & anchors[along_rank]);
  }

  /// Adds the block, or takes it away.
  void toggle(Block block) { anchors[block.posture()] ^= bit<Cells>(block.anchor()); }
  Layout with(Block block) const {
    Layout more = *this;
    more.toggle(block);
    return more;
  }

  friend auto operator<=>(const Layout&, const Layout&) = default;
};

/// The least image of a layout.
struct Canonical {
  Layout layout;
  /// The first symmetry that gives it.
  int symmetry = 0;
  /// How many distinct images there are.
  int images = 0;
};

/// A symmetry's bit 2 swaps files and rows; then bit 1 reverses the files and bit 0 the rows.
class Board {
 public:
  explicit Board(int size);

  int size() const { return size_; }
  Cells cells() const { return cells_; }
  Cells corner_cells() const { return corner_cells_; }
  /// Empty on an even board.
  Cells centre() const { return size_ % 2 == 1 ? bit<Cells>(cell_at(size_ / 2, size_ / 2)) : 0; }
  int corner_cell(int corner) const {
    return cell_at(corner / 2 * (size_ - 1), corner % 2 * (size_ - 1));
  }
  /// At most one, since a block is too short to cover two corners.
  Corners corner_under(Block block) const { return corner_under_[block.code()]; }
  /// In cells along files and rows, from the block's nearer cell.
  int distance(Block block, int corner) const { return distances_[block.code()][corner]; }

  Block transform(Block block, int symmetry) const { return block_images_[symmetry][block.code()]; }
  Corners transform(Corners corners, int symmetry) const {
    return corner_images_[symmetry][corners];
  }
  Layout transform(const Layout& layout, int symmetry) const;
  Canonical canonical(const Layout& layout) const;
  /// The same as canonical(layout).symmetry == 0, but quicker.
  bool is_canonical(const Layout& layout) const;

 private:
  int size_;
  Cells cells_ = 0;
  Cells corner_cells_ = 0;
  std::array<Corners, 256> corner_under_{};
  std::array<std::array<std::uint8_t, 4>, 256> distances_{};
  std::array<std::array<Block, 256>, symmetries> block_images_{};
  std::array<std::array<Corners, 16>, symmetries> corner_images_{};
};

}  // namespace solve::ludicitude
