#include "games/rambots/geometry.hpp"

namespace solve::rambots {
namespace {

constexpr Bitboard cells_entered(Cell cell, Heading way, int steps) {
  Bitboard cells = 0;
  for (int step = 1; step <= steps; ++step) cells |= bit<Bitboard>(stride(cell, way, step));
  return cells & ~bit<Bitboard>(cell);
}

constexpr Geometry make_geometry() {
  Geometry tables;
  for (Stance stance = 0; stance < stance_count; ++stance) {
    const Cell cell = static_cast<Cell>(stance % 64);
    const Heading facing = headings[stance / 64];
    if (facing != upright) {
      tables.rays[stance] = cells_entered(cell, facing, 7);
      tables.room[stance] = count_bits(tables.rays[stance]);
    }
    for (const Heading heading : headings) {
      for (int size = 1; size <= 3; ++size) {
        const Course course = Course::of(facing, heading, size);
        if (course.facing == upright) continue;
        tables.paths[size - 1][heading][stance] = cells_entered(cell, course.way, course.steps);
        tables.arrivals[size - 1][heading][stance] =
            stance_of(stride(cell, course.way, course.steps), course.facing);
      }
    }
  }
  return tables;
}

}  // namespace

constexpr Geometry geometry = make_geometry();

}  // namespace solve::rambots
