// The one renderer of boards. Its SVG needs no style sheet, has no ids, and scales to any width, so
// it serves alike as a file and inside a page, where its root has the class "board".
#pragma once

#include <string>
#include <vector>

#include "tools/pictures/scene.hpp"

namespace solve::tools {

struct SvgStyle {
  /// The names on cells and pieces. Labels round the edge are always drawn.
  bool names = true;
  bool caption = true;
  /// A line above the board.
  std::string heading{};
};

std::string scene_svg(const Scene& scene, const SvgStyle& style = {});

/// One entry of a picture's key, alone on a square.
std::string sample_svg(const Picture::KeyEntry& entry);

/// A whole SVG file: the scenes in rows, each under its heading, then the first one's key and
/// legend.
std::string scenes_svg_file(const std::string& title, const std::vector<Scene>& scenes,
                            const std::vector<std::string>& headings, bool names);

// The parts of scene_svg, for a page that puts many pictures together from the same spots.

/// A rectangle, in cells.
struct Extent {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  Extent joined(const Extent& other) const;
};

Extent extent_of(const Spot& spot);
/// With a margin.
Extent extent_of(const Picture& picture);
/// A cell is 100 of the SVG's units, which whole numbers then divide finely enough.
long svg_units(double cells);
std::string spot_svg(const Spot& spot);
/// A ring on each marked spot, dashed where no piece is left.
std::string marks_svg(const Scene& scene);

}  // namespace solve::tools
