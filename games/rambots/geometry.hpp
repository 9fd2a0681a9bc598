// The empty board, as tables.
#pragma once

#include <algorithm>

#include "games/rambots/board.hpp"

namespace solve::rambots {

/// What one step each way adds to a cell.
inline constexpr std::array<int, 4> step_of = {8, 1, -8, -1};

/// Where some steps lead, if the edge does not stop them first.
constexpr Cell stride(Cell cell, Heading way, int steps) {
  const int room = std::array{7 - cell / 8, 7 - cell % 8, cell / 8, cell % 8}[way];
  return cell + std::min(steps, room) * step_of[way];
}

/// What an action asks of a robot that faces some way.
struct Course {
  /// Upright only if the robot does nothing.
  Heading facing;
  Heading way;
  int steps;

  static constexpr Course of(Heading before, Heading heading, int size) {
    if (heading == upright) return {before, opposite(before), before == upright ? 0 : size};
    return {heading, heading, heading == before ? size : size - 1};
  }
};

/// By an action's size less one, its heading, and the robot's stance.
template <class T>
using ByDrive = std::array<std::array<std::array<T, stance_count>, 5>, 3>;

struct Geometry {
  /// By a lying stance, the cells from the next one to the edge, and how many those are.
  std::array<Bitboard, 4 * 64> rays{};
  std::array<std::uint8_t, 4 * 64> room{};
  /// For a Course with nothing in its way: the cells that it enters, and its last stance.
  ByDrive<Bitboard> paths{};
  ByDrive<std::uint8_t> arrivals{};

  constexpr Bitboard ray(Cell cell, Heading way) const { return rays[stance_of(cell, way)]; }
};

extern const Geometry geometry;

/// The first of some cells of one ray.
constexpr Cell nearest(Bitboard cells, Heading way) {
  // North and east keep only the lowest bit. A branch on the way could not be predicted.
  return std::bit_width(cells & (-cells | -static_cast<Bitboard>(way / south))) - 1;
}

}  // namespace solve::rambots
