// Picks one image of a position for all its symmetries, with the eight images side by side so that
// the compiler works on them as one vector.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/pyramid/pyramid.hpp"

namespace solve::coucou {

template <class Bits>
class Images {
 public:
  using Boards = std::array<Bits, 3>;

  explicit Images(const pyramid::Pyramid& pyramid) : by_byte_(sizeof(Bits)) {
    for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
      auto& images = by_byte_[cell / 8];
      const int own = 1 << (cell % 8);
      for (int lane = 0; lane < lanes; ++lane) {
        const Bits image = bit<Bits>(pyramid.image(cell, lane % pyramid.symmetry_count()));
        for (int lower = 0; lower < own; ++lower) {
          images[own + lower].of[lane] = images[lower].of[lane] | image;
        }
      }
    }
  }

  /// The image with the least checksum. If two differ and tie, symmetric positions may get
  /// different images, which costs a little time and nothing else.
  Boards chosen(const Boards& boards) const {
    const Lanes first = all_of(boards[0]);
    const Lanes second = all_of(boards[1]);
    const Lanes third = all_of(boards[2]);
    std::uint32_t least = ~0U;
#pragma GCC unroll 1
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      const std::uint32_t sum = folded(first.of[lane]) * 0x9E3779B1U +
                                folded(second.of[lane]) * 0x85EBCA6BU + folded(third.of[lane]) * 8;
      least = std::min(least, (sum & -lanes) | lane);
    }
    const std::uint32_t lane = least % lanes;
    return {first.of[lane], second.of[lane], third.of[lane]};
  }

 private:
  static constexpr int lanes = 8;

  struct alignas(32) Lanes {
    std::array<Bits, lanes> of{};
  };

  static std::uint32_t folded(Bits cells) {
    std::uint32_t sum = 0;
    for (std::size_t shift = 0; shift < 8 * sizeof(Bits); shift += 32) {
      sum = sum * 0xC2B2AE35U + static_cast<std::uint32_t>(cells >> shift);
    }
    return sum;
  }

  Lanes all_of(Bits cells) const {
    Lanes images;
    for (std::size_t byte = 0; byte < sizeof(Bits); ++byte) {
      const Lanes& part = by_byte_[byte][static_cast<std::uint8_t>(cells >> (8 * byte))];
      for (int lane = 0; lane < lanes; ++lane) images.of[lane] |= part.of[lane];
    }
    return images;
  }

  std::vector<std::array<Lanes, 256>> by_byte_;
};

}  // namespace solve::coucou
