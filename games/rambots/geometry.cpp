#include "games/rambots/geometry.hpp"

namespace solve::rambots {
namespace {

constexpr Geometry make_geometry() {
  Geometry tables;
  for (Stance stance = 0; stance < stance_count; ++stance) {
    const Cell cell = static_cast<Cell>(stance % 64);
    const Heading facing = headings[stance / 64];
    for (int steps = 1; steps < 8 && facing != upright; ++steps) {
      tables.rays[stance] |= bit<Bitboard>(stride(cell, facing, steps)) & ~bit<Bitboard>(cell);
    }
    for (const Heading heading : headings) {
      for (int size = 1; size <= 3; ++size) {
        const Course course = Course::of(facing, heading, size);
        if (course.facing == upright) continue;
        const Cell to = stride(cell, course.way, course.steps);
        tables.drives[size - 1][heading][stance] = {
            static_cast<std::uint8_t>(stance_of(to, course.facing)),
            static_cast<std::uint8_t>(stance_of(to, course.way))};
      }
    }
  }
  return tables;
}

}  // namespace

constexpr Geometry geometry = make_geometry();

}  // namespace solve::rambots
