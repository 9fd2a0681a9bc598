// Byte-wise maxima over cubes: arrays of 2^n bytes, in which each bit of the index is an axis.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "solver/bits.hpp"

namespace solve::fourmi {

/// Sets each target to max(target, source ^ flip).
inline void max_each(std::uint8_t* __restrict targets, const std::uint8_t* __restrict sources,
                     std::uint32_t size, std::uint8_t flip) {
  for (std::uint32_t i = 0; i < size; ++i) {
    targets[i] = std::max<std::uint8_t>(targets[i], sources[i] ^ flip);
  }
}

/// For each index i, sets targets[i] to the greatest of itself, ~sources[i], and ~sources[i | bit]
/// for each of the lowest `axes` bits.
inline void max_over_neighbours(std::uint8_t* targets, const std::uint8_t* sources,
                                std::uint32_t size, int axes) {
  using Vector = std::uint8_t __attribute__((vector_size(16)));
  constexpr int vector_axes = 4;
  const auto load = [](const std::uint8_t* bytes) {
    Vector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
  };
  const auto least = [](Vector a, Vector b) { return a < b ? a : b; };

  std::uint32_t i = 0;
  // A lane that cannot step along an axis reads its own byte again.
  for (; axes >= vector_axes && i < size; i += sizeof(Vector)) {
    const Vector own = load(sources + i);
    Vector low = least(
        __builtin_shufflevector(own, own, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15, 15),
        __builtin_shufflevector(own, own, 2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15));
    low = least(low, __builtin_shufflevector(own, own, 4, 5, 6, 7, 4, 5, 6, 7, 12, 13, 14, 15, 12,
                                             13, 14, 15));
    low = least(low, __builtin_shufflevector(own, own, 8, 9, 10, 11, 12, 13, 14, 15, 8, 9, 10, 11,
                                             12, 13, 14, 15));
    for (int axis = vector_axes; axis < axes; ++axis) {
      low = least(low, load(sources + (i | 1U << axis)));
    }
    const Vector greatest = ~least(least(low, own), ~load(targets + i));
    std::memcpy(targets + i, &greatest, sizeof greatest);
  }
  for (; i < size; ++i) {
    std::uint8_t low = sources[i];
    for (int axis = 0; axis < axes; ++axis) low = std::min(low, sources[i | 1U << axis]);
    targets[i] = std::max<std::uint8_t>(targets[i], ~low);
  }
}

/// Maps the indices of a cube to those of a face of a larger cube, whose axes may be in another
/// order.
class CubeMap {
  static constexpr int tile_axes = 10;

  struct Step {
    std::uint32_t source;
    std::uint32_t target;
  };

 public:
  /// A part of the map that stays in the cache.
  struct Tile {
    const Step* steps;
    std::uint32_t size;
    Step corner;

    /// Sets each target to max(target, source ^ flip).
    void max(std::uint8_t* targets, const std::uint8_t* sources, std::uint8_t flip) const {
      max_strided(targets, 1, sources, 1, flip);
    }
    /// The same, where only every so many bytes belong to the cubes.
    void max_strided(std::uint8_t* targets, std::size_t target_stride, const std::uint8_t* sources,
                     std::size_t source_stride, std::uint8_t flip) const {
      const auto run = [&](auto to_stride, auto from_stride) {
        std::uint8_t* const out = targets + corner.target * to_stride;
        const std::uint8_t* const in = sources + corner.source * from_stride;
        for (const Step *step = steps, *end = steps + size; step != end; ++step) {
          std::uint8_t& target = out[step->target * to_stride];
          target = std::max<std::uint8_t>(target, in[step->source * from_stride] ^ flip);
        }
      };
      constexpr std::integral_constant<std::size_t, 1> dense;
      if (target_stride == 1 && source_stride == 1) return run(dense, dense);
      run(target_stride, source_stride);
    }
  };

  void add_axis(int source, int target) { axes_[count_++] = {1U << source, 1U << target}; }

  template <class Visit>
  void for_each_tile(Visit visit) {
    const int inner = std::min(count_, tile_axes);
    if (count_ > inner) {
      std::sort(axes_.begin(), axes_.begin() + count_, [](Step a, Step b) {
        return std::min(a.source, a.target) < std::min(b.source, b.target);
      });
    }
    std::array<Step, 1 << tile_axes> steps;
    steps[0] = {0, 0};
    for (int axis = 0; axis < inner; ++axis) {
      for (int i = 0; i < 1 << axis; ++i) steps[(1 << axis) + i] = sum(steps[i], axes_[axis]);
    }
    for (std::uint32_t outer = 0; outer < 1U << (count_ - inner); ++outer) {
      Step corner = {0, 0};
      for (const int axis : EachBit(outer)) corner = sum(corner, axes_[inner + axis]);
      visit(Tile{steps.data(), 1U << inner, corner});
    }
  }

 private:
  static Step sum(Step a, Step b) { return {a.source + b.source, a.target + b.target}; }

  std::array<Step, 32> axes_;
  int count_ = 0;
};

}  // namespace solve::fourmi
