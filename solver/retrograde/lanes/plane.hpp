// One bit for each lane of a node, as a matrix of 16 rows and 16 columns:
//
//   byte    0      1     ...    15   |   16     17    ...    31
//         row 0  row 1        row 15 | row 0  row 1        row 15
//          bits 0..7: columns 0..7   |  bits 0..7: columns 8..15
//
// A byte shuffle works within each half of a vector, so in this order one shuffle maps the rows.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "solver/base/cpu.hpp"
#include "solver/retrograde/lanes/lanes.hpp"

namespace solve::lanes {

static_assert(std::endian::native == std::endian::little);

/// Pass planes by reference: how a vector travels by value depends on the processor's path.
struct alignas(32) [[gnu::may_alias]] Plane {
  using Words [[gnu::vector_size(32)]] = std::uint64_t;
  using Bytes = std::array<std::uint8_t, 32>;

  Words bits;

  bool any() const { return (bits[0] | bits[1] | bits[2] | bits[3]) != 0; }
  void set(int row, int column) {
    bits[column / 8 * 2 + row / 8] |= std::uint64_t{1} << (row % 8 * 8 + column % 8);
  }

  /// Each word is a quarter of the matrix: transposes all four, and swaps the two off the diagonal.
  void transpose() {
    swap_bits(7, 0x00AA00AA00AA00AAU);
    swap_bits(14, 0x0000CCCC0000CCCCU);
    swap_bits(28, 0x00000000F0F0F0F0U);
    bits = __builtin_shufflevector(bits, bits, 0, 2, 1, 3);
  }

 private:
  void swap_bits(int distance, std::uint64_t mask) {
    const Words differing = (bits ^ (bits >> distance)) & mask;
    bits ^= differing ^ (differing << distance);
  }
};

/// Turns the eight bit planes of a node's cells, which it spoils, into cells[column * 16 + row].
inline void planes_to_cells(std::array<Plane, 8>& planes, std::uint8_t* cells) {
  constexpr std::array<std::uint64_t, 3> masks = {0x5555555555555555U, 0x3333333333333333U,
                                                  0x0F0F0F0F0F0F0F0FU};
  for (int stage = 0; stage < 3; ++stage) {
    const int distance = 1 << stage;
    for (int low = 0; low < 8; ++low) {
      if ((low & distance) != 0) continue;
      Plane::Words& high = planes[low + distance].bits;
      const Plane::Words differing = ((planes[low].bits >> distance) ^ high) & masks[stage];
      high ^= differing;
      planes[low].bits ^= differing << distance;
    }
  }
  for (int column = 0; column < states; ++column) {
    const auto* halves = reinterpret_cast<const std::uint8_t*>(&planes[column % 8]);
    std::memcpy(cells + column * states, halves + column / 8 * states, states);
  }
}

/// Reads planes through two maps: out(row, column) = in(rows[row], columns[column]).
class PlaneMap {
 public:
  struct alignas(32) Tables {
    Plane::Bytes rows{};
    /// By the low and the high nibble of a byte: the columns that it fills in its own half of the
    /// vector, and in the other.
    std::array<Plane::Bytes, 2> staying{};
    std::array<Plane::Bytes, 2> crossing{};
  };

  PlaneMap(const StateMap& rows, const StateMap& columns) {
    for (int state = 0; state < states; ++state) {
      tables_.rows[state] = tables_.rows[states + state] = rows[state];
      is_identity_ = is_identity_ && rows[state] == state && columns[state] == state;
      const int source = columns[state];
      const int half = source / 8;
      Plane::Bytes& table =
          (half == state / 8 ? tables_.staying : tables_.crossing)[source / 4 % 2];
      for (int nibble = 0; nibble < 16; ++nibble) {
        table[half * states + nibble] |= (nibble >> source % 4 & 1) << state % 8;
      }
    }
  }

  /// For each wire, adds the mapped plane of its end to the sum of its start.
  template <CpuPath Path>
  void pull(std::span<const Wire> wires, const Plane* targets, Plane* sums) const {
    if (is_identity_) {
      for (const Wire wire : wires) sums[wire.from].bits |= targets[wire.to].bits;
    } else if constexpr (Path == CpuPath::plain) {
      pull_by_bytes(wires, targets, sums);
    } else {
      pull_by_shuffles(wires, targets, sums);
    }
  }

 private:
  void pull_by_bytes(std::span<const Wire> wires, const Plane* targets, Plane* sums) const {
    const auto& [rows, staying, crossing] = tables_;
    for (const Wire wire : wires) {
      const auto* in = reinterpret_cast<const std::uint8_t*>(targets + wire.to);
      auto* out = reinterpret_cast<std::uint8_t*>(sums + wire.from);
      for (int half = 0; half < 2 * states; half += states) {
        for (int row = 0; row < states; ++row) {
          const int byte = in[half + rows[row]];
          const int low = half + byte % 16;
          const int high = half + byte / 16;
          out[half + row] |= staying[0][low] | staying[1][high];
          out[states - half + row] |= crossing[0][low] | crossing[1][high];
        }
      }
    }
  }
  void pull_by_shuffles(std::span<const Wire> wires, const Plane* targets, Plane* sums) const;

  Tables tables_;
  bool is_identity_ = true;
};

}  // namespace solve::lanes
