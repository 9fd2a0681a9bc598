#include "solver/analysis/balance/cells.hpp"

#include <algorithm>
#include <cmath>

namespace solve {

Cells::Cells(const Picture& picture) {
  std::map<long, std::map<double, std::string>> by_height;
  for (const Spot& spot : picture.board) {
    if (!spot.name.empty() && spot.form != Spot::Form::label)
      by_height[std::lround(100 * spot.y)][spot.x] = spot.name;
  }
  for (const auto& [height, cells] : by_height) {
    std::vector<std::string>& row = rows_.emplace_back();
    for (const auto& [x, name] : cells) {
      places_[name] = {rows_.size() - 1, row.size()};
      longest_name_ = std::max(longest_name_, name.size());
      row.push_back(name);
    }
  }
}

std::string_view Cells::cell_starting(std::string_view text) const {
  std::string_view name = text.substr(0, longest_name_);
  while (!name.empty() && !places_.contains(name)) name.remove_suffix(1);
  return name;
}

Cells::Parts Cells::parts_of(std::string_view move) const {
  Parts parts;
  while (!move.empty()) {
    const std::string_view cell = cell_starting(move);
    if (!cell.empty()) parts.cells.emplace_back(cell);
    parts.kind += cell.empty() ? move.front() : '_';
    move.remove_prefix(std::max<std::size_t>(cell.size(), 1));
  }
  return parts;
}

std::string Cells::mirrored(std::string_view move, Mirror mirror) const {
  std::string image;
  while (!move.empty()) {
    const std::string_view cell = cell_starting(move);
    if (cell.empty()) {
      image += move.front();
      move.remove_prefix(1);
      continue;
    }
    auto [row, place] = places_.find(cell)->second;
    if (mirror == Mirror::half_turn || mirror == Mirror::left_right)
      place = rows_[row].size() - 1 - place;
    if (mirror == Mirror::half_turn || mirror == Mirror::top_bottom) row = rows_.size() - 1 - row;
    if (mirror == Mirror::diagonal) std::swap(row, place);
    if (row >= rows_.size() || place >= rows_[row].size()) return "";
    image += rows_[row][place];
    move.remove_prefix(cell.size());
  }
  return image;
}

}  // namespace solve
