#include "games/pyramid/notation.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::pyramid {
namespace {

std::size_t level_length(Shape shape, std::size_t side) {
  return shape == Shape::square ? side * side : side * (side + 1) / 2;
}

void require_characters(std::string_view levels, std::string_view pieces) {
  const std::size_t stray = levels.find_first_not_of(fmt::format("./{}", pieces));
  if (stray == std::string_view::npos) return;
  std::size_t end = stray + 1;
  while (end < levels.size() && (levels[end] & 0xC0) == 0x80) ++end;
  throw InputError(fmt::format("the position has {} where a cell should be '.' or one of '{}'",
                               in_quotes(levels.substr(stray, end - stray)), pieces));
}

void require_supports(const Pyramid& pyramid, std::string_view cells) {
  for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
    if (cells[cell] == '.') continue;
    std::vector<std::string> missing;
    for (const int support : EachBit(pyramid.supports(cell))) {
      if (cells[support] == '.') missing.push_back(pyramid.cell_name(support));
    }
    if (missing.empty()) continue;
    throw InputError(fmt::format("the piece on {} is floating: there is no piece on {} under it",
                                 pyramid.cell_name(cell), listed(missing)));
  }
}

// On the triangle a column runs down and to the left, so its number stands at that line's end.
std::vector<std::string> draw_level(const Pyramid& pyramid, int level, std::string_view cells) {
  const int side = pyramid.size() - level;
  const bool triangle = pyramid.shape() == Shape::triangle;
  std::vector<std::string> lines = {fmt::format("level {}", level + 1)};
  lines.resize(1 + level);
  for (int row = 0; row < side; ++row) {
    std::string line = fmt::format("{:c} {:{}}", 'a' + row, "", triangle ? side - row - 1 : 0);
    for (int column = 0; column < pyramid.row_length(level, row); ++column) {
      line += {' ', cells[pyramid.cell_at({level, row, column})]};
    }
    lines.push_back(line);
  }
  std::string numbers = triangle ? " " : "  ";
  for (int column = 1; column <= side; ++column) numbers += fmt::format(" {}", column);
  lines.push_back(numbers);
  return lines;
}

}  // namespace

std::string format_levels(const Pyramid& pyramid, std::string_view cells) {
  std::string text(cells);
  for (int level = pyramid.size() - 1; level > 0; --level) {
    text.insert(pyramid.first_cell(level), "/");
  }
  return text;
}

std::string parse_levels(const Pyramid& pyramid, std::string_view levels, std::string_view pieces) {
  require_characters(levels, pieces);
  const std::vector<std::string> fields = split(levels, '/');
  if (std::ssize(fields) != pyramid.size()) {
    throw InputError(fmt::format("the position has {}, and this pyramid has {}",
                                 counted(fields.size(), "level"), pyramid.size()));
  }
  std::string cells;
  for (int level = 0; level < pyramid.size(); ++level) {
    const std::size_t length = level_length(pyramid.shape(), pyramid.size() - level);
    if (fields[level].size() != length) {
      throw InputError(fmt::format("level {} of the position has {}, and should have {}", level + 1,
                                   counted(fields[level].size(), "cell"), length));
    }
    cells += fields[level];
  }
  require_supports(pyramid, cells);
  return cells;
}

void infer_board(std::string_view levels, Rules& rules) {
  const std::vector<std::string> fields = split(levels, '/');
  const std::size_t size = fields.size();
  const std::size_t base = fields[0].size();
  const bool square = base == level_length(Shape::square, size);
  const bool triangle = base == level_length(Shape::triangle, size);
  if (!square && !triangle) {
    throw InputError(fmt::format(
        "the position {} has {} and {} on its base, which fits no pyramid; write the levels from "
        "the base up, joined by '/': 16, 9, 4 and 1 cells on the square, 10, 6, 3 and 1 on the "
        "triangle",
        in_quotes(levels), counted(size, "level"), counted(base, "cell")));
  }
  // The pyramid of one cell is both.
  if (square != triangle) rules.imply("board", square ? "square" : "triangle");
  rules.imply("size", std::to_string(size));
}

std::string draw_levels(const Pyramid& pyramid, std::string_view cells) {
  std::vector<std::string> lines(pyramid.size() + 2);
  for (int level = 0; level < pyramid.size(); ++level) {
    const int width = std::max(2 * (pyramid.size() - level) + 2, 7) + 3;
    const std::vector<std::string> drawn = draw_level(pyramid, level, cells);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i] += fmt::format("{:{}}", drawn[i], width);
    }
  }
  std::string drawing;
  for (const std::string& line : lines) {
    drawing += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return drawing;
}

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
