#include "games/script/picture.hpp"

#include <array>
#include <cctype>
#include <cmath>

#include "solver/text.hpp"

namespace solve::script {
namespace {

using Form = Spot::Form;
using Paint = Spot::Paint;

/// A layout counts half cells across, and lines of text down.
Spot laid_at(const Layout& layout, double x, int y) {
  return {.x = x / 2, .y = layout.kind == "hexagons" ? y * std::sqrt(0.75) : y};
}

/// A piece whose letter says a colour has it. Others are light or dark by their case, or else by
/// their order.
Paint piece_paint(const std::string& pieces, char piece) {
  const auto has = [&](int letter) {
    return pieces.find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!has(piece)) return Paint::light_wood;
  const int lower = std::tolower(piece);
  const int upper = std::toupper(piece);
  if (pieces.size() <= 4 && lower == 'w') return Paint::white;
  if (pieces.size() <= 4 && lower == 'r') return Paint::red;
  if (pieces.size() <= 4 && lower == 'b') return has('r') ? Paint::blue : Paint::black;
  if (lower != upper && has(lower) && has(upper))
    return piece == upper ? Paint::white : Paint::black;
  if (pieces.size() == 1) return Paint::dark_wood;
  constexpr std::array in_order = {Paint::black, Paint::white, Paint::yellow,
                                   Paint::green, Paint::red,   Paint::blue};
  return in_order[pieces.find(piece) % in_order.size()];
}

void add_links_and_captions(const Layout& layout, Picture& picture) {
  for (const auto [from, to] : layout.links) {
    Spot line = laid_at(layout, layout.cells[from].x, layout.cells[from].y);
    const Spot end = laid_at(layout, layout.cells[to].x, layout.cells[to].y);
    line.form = Form::line;
    line.width = end.x - line.x;
    line.height = end.y - line.y;
    picture.board.push_back(line);
  }
  for (const auto& [text, x, y] : layout.captions) {
    Spot spot = laid_at(layout, x + (static_cast<double>(text.size()) - 1) / 2, y);
    spot.width = 0.3;
    if (text == "+") {
      spot.paint = Paint::darkest_wood;
    } else {
      spot.form = Form::label;
      spot.text = text;
    }
    picture.board.push_back(spot);
  }
}

Spot cell_spot(const Layout& layout, const Layout::Cell& cell) {
  Spot spot = laid_at(layout, cell.x, cell.y);
  spot.name = cell.name;
  if (layout.kind == "edges") {
    spot.form = Form::box;
    spot.width = cell.y % 2 == 0 ? 1.7 : 0.3;
    spot.height = cell.y % 2 == 0 ? 0.3 : 1.7;
  } else if (layout.kind == "grid" || layout.kind == "hexagons") {
    spot.form = layout.kind == "grid" ? Form::box : Form::hexagon;
    spot.width = 1;
    if (layout.kind == "grid" && (cell.x / 2 + cell.y) % 2 == 0) spot.paint = Paint::shaded_tile;
  } else {
    spot.paint = Paint::hole;
    spot.writes_name = layout.kind == "graph";
  }
  return spot;
}

}  // namespace

Picture laid_out_picture(const Layout& layout, const Datum& shown) {
  Picture picture{.caption = printable(shown["counters"].text)};
  add_links_and_captions(layout, picture);
  for (std::size_t cell = 0; cell < layout.cells.size(); ++cell) {
    Spot spot = picture.board.emplace_back(cell_spot(layout, layout.cells[cell]));
    const std::string& text = shown["cells"].items.at(cell).text;
    if (text == ".") continue;
    spot.paint = Paint::black;
    if (layout.kind != "edges") {
      spot.form = Form::disc;
      spot.paint = piece_paint(layout.pieces, text.front());
      spot.width = 0.82;
      spot.text = text;
    }
    picture.pieces.push_back(spot);
  }
  return picture;
}

}  // namespace solve::script
