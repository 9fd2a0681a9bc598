// The cells that moves name, as the game's picture lays them out.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "solver/picture.hpp"

namespace solve {

enum class Mirror : std::uint8_t { copy, half_turn, left_right, top_bottom, diagonal };

class Cells {
 public:
  explicit Cells(const Picture& picture);

  struct Parts {
    std::vector<std::string> cells;
    /// The move's name with an underscore for each cell, such as "_x_" or "pass".
    std::string kind;
  };
  Parts parts_of(std::string_view move) const;
  /// The name with each cell replaced by its image. Empty if a cell has none.
  std::string mirrored(std::string_view move, Mirror mirror) const;

 private:
  /// The longest name of a cell that the text starts with, so that "a10" is not taken for "a1".
  std::string_view cell_starting(std::string_view text) const;

  /// From the top, and from the left.
  std::vector<std::vector<std::string>> rows_;
  /// Each cell's row, and its place in that row.
  std::map<std::string, std::pair<std::size_t, std::size_t>, std::less<>> places_;
  std::size_t longest_name_ = 0;
};

}  // namespace solve
