#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solve::tools {

/// How other programs write lists of a game's positions.
struct ListNotation {
  /// Headings of a sheet's column of positions, beside "position", in lower case.
  std::vector<std::string> headings{};
  /// The position, if the line has the form of a position followed by its score.
  std::function<std::optional<std::string>(std::string_view line)> without_score{};
};

}  // namespace solve::tools
