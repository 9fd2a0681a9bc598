// Whole-board operations on a pyramid, by look-up on each byte of the board.
#pragma once

#include <array>
#include <vector>

#include "games/pyramid/pyramid.hpp"

namespace solve::pyramid {

/// Any map that sends a set of cells to the union of its cells' images.
template <class Bits>
class CellMap {
 public:
  CellMap() = default;

  template <class ImageOfCell>
  CellMap(int cells, ImageOfCell image_of) : by_byte_(is_narrow ? sizeof(Bits) : (cells + 7) / 8) {
    for (int cell = 0; cell < cells; ++cell) {
      auto& images = by_byte_[cell / 8];
      const auto image = static_cast<Bits>(image_of(cell));
      const int own = 1 << (cell % 8);
      for (int lower = 0; lower < own; ++lower) images[own + lower] = images[lower] | image;
    }
  }

  Bits operator()(Bits cells) const {
    Bits image = 0;
    for (std::size_t byte = 0; byte < (is_narrow ? sizeof(Bits) : by_byte_.size()); ++byte) {
      image |= by_byte_[byte][static_cast<std::uint8_t>(cells)];
      cells >>= 8;
    }
    return image;
  }

 private:
  /// A fixed number of look-ups is unrolled.
  static constexpr bool is_narrow = sizeof(Bits) <= 4;

  std::vector<std::array<Bits, 256>> by_byte_;
};

/// Bits has at least one bit more than the pyramid has cells.
template <class Bits>
class Bitboards {
 public:
  explicit Bitboards(const Pyramid& pyramid)
      : all_(low_bits<Bits>(pyramid.cell_count())),
        base_(static_cast<Bits>(pyramid.level_cells(0))),
        supports_(pyramid.cell_count(), [&](int cell) { return pyramid.supports(cell); }),
        covers_(pyramid.cell_count(), [&](int cell) { return pyramid.covers(cell); }) {
    for (int symmetry = 0; symmetry < pyramid.symmetry_count(); ++symmetry) {
      images_.emplace_back(pyramid.cell_count(),
                           [&](int cell) { return bit<Bits>(pyramid.image(cell, symmetry)); });
    }
    all_images_.resize((pyramid.cell_count() + 7) / 8 * 256);
    for (std::size_t i = 0; i < all_images_.size(); ++i) {
      const Bits cells = static_cast<Bits>(i % 256) << (i / 256 * 8);
      for (std::size_t symmetry = 0; symmetry < most_symmetries; ++symmetry) {
        all_images_[i][symmetry] = images_[symmetry % images_.size()](cells);
      }
    }
  }

  Bits all() const { return all_; }
  Bits base() const { return base_; }

  Bits supports(Bits cells) const { return supports_(cells); }
  Bits covers(Bits cells) const { return covers_(cells); }
  /// The pieces on which nothing rests.
  Bits free(Bits filled) const { return filled & ~supports(filled); }
  /// The cells, filled or not, whose supports are all filled. The base is among them.
  Bits supported(Bits filled) const { return all_ & ~covers(all_ & ~filled); }
  /// The empty cells on which a piece may go.
  Bits open(Bits filled) const { return supported(filled) & ~filled; }

  Bits transform(Bits cells, int symmetry) const { return images_[symmetry](cells); }

  Bits least_image(Bits cells) const {
    Images images{};
    for (std::size_t byte = 0; cells != 0; byte += 256, cells >>= 8) {
      const Images& part = all_images_[byte + static_cast<std::uint8_t>(cells)];
      for (std::size_t i = 0; i < most_symmetries; ++i) images[i] |= part[i];
    }
    Bits least = images[0];
    for (const Bits image : images) least = image < least ? image : least;
    return least;
  }

 private:
  static constexpr std::size_t most_symmetries = 8;
  using Images = std::array<Bits, most_symmetries>;

  Bits all_;
  Bits base_;
  CellMap<Bits> supports_;
  CellMap<Bits> covers_;
  std::vector<CellMap<Bits>> images_;
  /// By byte of the board and its value, so that one cache line gives every image.
  std::vector<Images> all_images_;
};

}  // namespace solve::pyramid
