#include "games/pyramid/picture.hpp"

#include <cmath>

namespace solve::pyramid {

Spot spot_from_above(const Pyramid& pyramid, int cell) {
  const auto [level, row, column] = pyramid.place(cell);
  const double last = pyramid.size() - level - 1;
  return {.paint = Spot::Paint::hole,
          .x = column - (pyramid.row_length(level, row) - 1) / 2.0,
          .y = pyramid.shape() == Shape::triangle ? (row - 2 * last / 3) * std::sqrt(0.75)
                                                  : row - last / 2,
          .name = pyramid.cell_name(cell),
          .writes_name = true};
}

Spot spot_on_its_level(const Pyramid& pyramid, int cell) {
  constexpr double gap = 0.5;
  const auto [level, row, column] = pyramid.place(cell);
  const int size = pyramid.size();
  const double row_height = pyramid.shape() == Shape::triangle ? std::sqrt(0.75) : 1;
  Spot spot = spot_from_above(pyramid, cell);
  spot.y = (row + level - (size - 1)) * row_height;
  if (level == 0) return spot;
  double left = -((size - 1) * size / 2.0 + (size - 2) * gap) / 2;
  for (int lower = 1; lower < level; ++lower) left += size - lower + gap;
  spot.x += left + (size - level) / 2.0;
  spot.y += 1 + gap + (size - 2) * row_height;
  return spot;
}

}  // namespace solve::pyramid
