#include "tools/pictures/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/pictures/markup.hpp"

namespace solve::tools {
namespace {

using Form = Spot::Form;
using Paint = Spot::Paint;

// Sizes are in cells.
constexpr double board_margin = 0.2;
constexpr double name_size = 0.25;
constexpr double label_size = 0.3;
constexpr double typed_size = 0.36;
constexpr double prose_size = 0.24;
constexpr double prose_line = 0.34;
/// A letter's width, as a share of the type's size. Few fonts are wider.
constexpr double letter_width = 0.62;
/// Past this, a long heading or caption would leave the board a speck.
constexpr double least_prose_width = 3.2;

constexpr const char* dark_ink = "#23211d";
constexpr const char* faint_ink = "#625d53";
constexpr const char* mark_ink = "#c2187a";

struct Colours {
  const char* fill;
  const char* stroke;
  const char* text;
};

/// Paints that stand for different things differ in lightness too, for print in black and white.
Colours colours_of(Paint paint) {
  constexpr const char* edge = "#3b3325";
  constexpr std::array<Colours, 16> by_paint = {{{"none", "none", faint_ink},
                                                 {"#f8f3e7", "#cbbf9f", faint_ink},
                                                 {"#e2d7bc", "#cbbf9f", faint_ink},
                                                 {"#ddd3b9", "#ddd3b9", faint_ink},
                                                 {"#fff", edge, dark_ink},
                                                 {"#2b2a33", edge, "#fff"},
                                                 {"#b3261e", edge, "#fff"},
                                                 {"#ffd93b", edge, dark_ink},
                                                 {"#6fcf97", edge, dark_ink},
                                                 {"#1554b0", edge, "#fff"},
                                                 {"#86602f", edge, "#fff"},
                                                 {"#c69a58", edge, dark_ink},
                                                 {"#ebcd92", edge, dark_ink},
                                                 {"#fff3d1", edge, dark_ink},
                                                 {"#f59331", edge, dark_ink},
                                                 {"#6b3fa0", edge, "#fff"}}};
  return by_paint.at(static_cast<std::size_t>(paint));
}

double letters_in(std::string_view text) {
  return static_cast<double>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

double height_of(const Spot& spot) {
  if (spot.form == Form::hexagon) return spot.width / std::sqrt(0.75);
  return spot.form == Form::box && spot.height > 0 ? spot.height : spot.width;
}

/// About the origin.
std::string outline_svg(const Spot& spot, const std::string& look) {
  const long half = svg_units(spot.width / 2);
  const long high = svg_units(height_of(spot) / 2);
  const std::string rest =
      spot.turn == 0 ? look : fmt::format("{} transform='rotate({})'", look, spot.turn);
  switch (spot.form) {
    case Form::box:
      return fmt::format("<rect x='{}' y='{}' width='{}' height='{}' {}/>", -half, -high, 2 * half,
                         2 * high, rest);
    case Form::hexagon:
      return fmt::format("<path d='M0 {0}L{2} {1}V{3}L0 {4}L{5} {3}V{1}Z' {6}/>", -high, -high / 2,
                         half, high / 2, high, -half, rest);
    case Form::pointer:
      return fmt::format("<path d='M0 {}L{} {}H{}Z' {}/>", -half, half * 7 / 8, half * 7 / 8,
                         -half * 7 / 8, rest);
    case Form::cross:
      return fmt::format("<path d='M{0} {0}L{1} {1}M{0} {1}L{1} {0}' {2}/>", -half * 4 / 5,
                         half * 4 / 5, rest);
    case Form::line:
      return fmt::format("<path d='M0 0L{} {}' {}/>", svg_units(spot.width), svg_units(spot.height),
                         rest);
    default:
      return fmt::format("<circle r='{}' {}/>", half, rest);
  }
}

std::string placed_svg(double x, double y, const std::string& content) {
  return fmt::format("<g transform='translate({} {})'>{}</g>", svg_units(x), svg_units(y), content);
}

/// Centred on (x, y). Not every viewer knows `dominant-baseline`, so the baseline is worked out.
std::string text_svg(std::string_view text, double x, double y, double size, const char* ink,
                     std::string_view more = "") {
  return fmt::format("<text{} y='{}' font-size='{}' fill='{}'{}>{}</text>",
                     x == 0 ? "" : fmt::format(" x='{}'", svg_units(x)), svg_units(y + 0.35 * size),
                     svg_units(size), ink, more, markup_text(text));
}

double fitting_size(std::string_view text, double width, double largest) {
  return std::min(largest, 0.85 * width / (letter_width * std::max(1.0, letters_in(text))));
}

std::string written_svg(const Spot& spot) {
  if (spot.text.empty()) return "";
  if (spot.form == Form::label) return text_svg(spot.text, 0, 0, label_size, faint_ink);
  if (spot.form == Form::typed_line) {
    return text_svg(spot.text, 0, 0, typed_size, dark_ink,
                    " font-family='monospace' text-anchor='start' xml:space='preserve'");
  }
  const double largest = std::min(0.38, 0.62 * std::min(spot.width, height_of(spot)));
  const bool is_piece = spot.paint >= Paint::white;
  const bool is_filled = spot.form != Form::ring && spot.form != Form::cross;
  return text_svg(spot.text, 0, 0, fitting_size(spot.text, spot.width, largest),
                  is_piece && is_filled ? colours_of(spot.paint).text : dark_ink,
                  " font-weight='bold'");
}

std::string name_svg(const Spot& spot) {
  if (!spot.writes_name) return "";
  const bool shares_the_spot = !spot.text.empty();
  const double size = fitting_size(spot.name, spot.width, shares_the_spot ? 0.16 : name_size);
  return text_svg(spot.name, 0, shares_the_spot ? -0.3 * height_of(spot) : 0, size,
                  colours_of(spot.paint).text);
}

std::string spots_svg(const Picture& picture, bool names) {
  std::string svg;
  for (const auto* layer : {&picture.board, &picture.pieces}) {
    for (Spot spot : *layer) {
      spot.writes_name = spot.writes_name && names;
      svg += spot_svg(spot);
    }
  }
  return svg;
}

/// The texts of the spots that nothing covers, again, each on a rim of its spot's colour. So no
/// ring or arrow hides a name.
std::string texts_on_top_svg(const Picture& picture, bool names) {
  std::vector<Spot> spots = picture.board;
  spots.insert(spots.end(), picture.pieces.begin(), picture.pieces.end());
  std::erase_if(spots, [](const Spot& spot) {
    return spot.form >= Form::line || spot.paint == Paint::unseen;
  });
  std::string svg;
  for (auto spot = spots.begin(); spot != spots.end(); ++spot) {
    spot->writes_name = spot->writes_name && names;
    const std::string texts = written_svg(*spot) + name_svg(*spot);
    const auto covers = [&](const Spot& later) {
      return std::hypot(later.x - spot->x, later.y - spot->y) <
             std::min(later.width, height_of(later)) / 2 + 0.12;
    };
    if (texts.empty() || std::any_of(spot + 1, spots.end(), covers)) continue;
    svg +=
        placed_svg(spot->x, spot->y,
                   fmt::format("<g stroke='{}' stroke-width='9' stroke-linejoin='round'>{}</g>{}",
                               colours_of(spot->paint).fill, texts, texts));
  }
  return svg;
}

/// A white edge keeps a mark apart from what is under it, whatever its colour.
std::string mark_look(bool is_edge, const char* more = "") {
  return fmt::format("fill='none' stroke='{}' stroke-width='{}'{}", is_edge ? "#fff" : mark_ink,
                     is_edge ? 13 : 8, more);
}

std::string arrow_svg(const Spot& from, const Spot& to) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length < 0.4) return "";
  // It stops short of both centres, where the names are.
  const double gap = std::min(0.24, 0.2 * length);
  const long tip = svg_units(length - gap);
  const double degrees = std::atan2(to.y - from.y, to.x - from.x) * 180 / std::acos(-1.0);
  std::string svg;
  for (const bool is_edge : {true, false}) {
    svg += fmt::format("<path d='M{} 0H{}m-16 -13l16 13l-16 13' transform='rotate({:.0f})' {}/>",
                       svg_units(gap), tip, degrees,
                       mark_look(is_edge, " stroke-linecap='round' stroke-linejoin='round'"));
  }
  return placed_svg(from.x, from.y, svg);
}

std::vector<std::string> prose_lines(std::string_view text, double width) {
  std::vector<std::string> lines;
  for (const std::string& word : words_of(text)) {
    const bool fits =
        !lines.empty() &&
        (letters_in(lines.back()) + 1 + letters_in(word)) * letter_width * prose_size <= width;
    if (fits) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

/// Part of an SVG, and the room that it takes.
struct Drawn {
  std::string svg;
  Extent extent;

  void add_below(std::string_view text) {
    for (const std::string& line : room_for(text)) {
      svg += text_svg(line, middle(), extent.bottom + prose_line / 2 - board_margin / 2, prose_size,
                      dark_ink);
      extent.bottom += prose_line;
    }
  }

  void add_key(const std::vector<Picture::KeyEntry>& key) {
    constexpr double row = 0.5;
    double x = extent.right;
    for (const auto& [sample, meaning] : key) {
      const double text_width = letters_in(meaning) * letter_width * prose_size;
      if (x + row + text_width > extent.right) {
        x = extent.left + board_margin;
        extent.bottom += row;
      }
      const double y = extent.bottom - row / 2 - board_margin / 2;
      svg += placed_svg(x + row / 2, y, "<g transform='scale(.45)'>" + spot_svg(sample) + "</g>") +
             text_svg(meaning, x + row + 0.05, y, prose_size, dark_ink, " text-anchor='start'");
      x += row + text_width + board_margin;
      extent.right = std::max(extent.right, x);
    }
  }

  void add_above(std::string_view text) {
    const std::vector<std::string> lines = room_for(text);
    for (const std::string& line : std::views::reverse(lines)) {
      extent.top -= prose_line;
      svg += text_svg(line, middle(), extent.top + prose_line / 2 + board_margin / 2, prose_size,
                      dark_ink, " font-weight='bold'");
    }
  }

  double width() const { return extent.right - extent.left; }
  double middle() const { return (extent.left + extent.right) / 2; }

  std::vector<std::string> room_for(std::string_view text) {
    std::vector<std::string> lines = prose_lines(text, std::max(width(), least_prose_width) - 0.2);
    for (const std::string& line : lines) {
      const double half = letters_in(line) * letter_width * prose_size / 2 + 0.1;
      extent = extent.joined({middle() - half, extent.top, middle() + half, extent.bottom});
    }
    return lines;
  }
};

Drawn drawn_scene(const Scene& scene, const SvgStyle& style) {
  Drawn drawn{spots_svg(scene.picture, style.names) + marks_svg(scene), extent_of(scene.picture)};
  if (!scene.marked.empty()) drawn.svg += texts_on_top_svg(scene.picture, style.names);
  if (style.caption) drawn.add_below(scene.picture.caption);
  drawn.add_above(style.heading);
  return drawn;
}

std::string root_svg(const Extent& extent, const std::string& more, std::string_view description,
                     std::string_view content) {
  const long left = svg_units(extent.left);
  const long top = svg_units(extent.top);
  const long width = svg_units(extent.right) - left;
  const long height = svg_units(extent.bottom) - top;
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' class='board' viewBox='{0} {1} {2} {3}'{4} "
      "role='img' aria-label='{5}' font-family='sans-serif' text-anchor='middle' "
      "stroke-width='2.5'><rect x='{0}' y='{1}' width='{2}' height='{3}' rx='12' "
      "fill='#eee6d4'/>{6}</svg>",
      left, top, width, height, more, markup_text(description), content);
}

}  // namespace

Extent Extent::joined(const Extent& other) const {
  return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
          std::max(bottom, other.bottom)};
}

long svg_units(double cells) { return std::lround(100 * cells); }

Extent extent_of(const Spot& spot) {
  if (spot.form == Form::line) {
    return Extent{spot.x, spot.y, spot.x, spot.y}.joined(
        {spot.x + spot.width, spot.y + spot.height, spot.x + spot.width, spot.y + spot.height});
  }
  if (spot.form == Form::typed_line) {
    return {spot.x, spot.y - typed_size / 2,
            spot.x + letters_in(spot.text) * letter_width * typed_size, spot.y + typed_size / 2};
  }
  double width = spot.width;
  double height = height_of(spot);
  if (spot.form == Form::label) {
    width = std::max(width, letters_in(spot.text) * letter_width * label_size);
  } else if (spot.turn != 0 && spot.form != Form::disc) {
    const double angle = spot.turn * std::acos(-1.0) / 180;
    const double along = std::abs(std::cos(angle));
    const double across = std::abs(std::sin(angle));
    width = along * spot.width + across * height;
    height = across * spot.width + along * height;
  }
  return {spot.x - width / 2, spot.y - height / 2, spot.x + width / 2, spot.y + height / 2};
}

std::string marks_svg(const Scene& scene) {
  if (scene.marked.empty()) return "";
  std::string svg;
  for (Spot spot : scene.marked) {
    const bool is_empty = std::ranges::none_of(scene.picture.pieces, [&](const Spot& piece) {
      return piece.x == spot.x && piece.y == spot.y;
    });
    const char* dashes = is_empty && spot.text.empty() ? " stroke-dasharray='15 9'" : "";
    svg += placed_svg(
        spot.x, spot.y,
        outline_svg(spot, mark_look(true, dashes)) + outline_svg(spot, mark_look(false, dashes)));
  }
  if (scene.has_arrow) svg += arrow_svg(scene.marked.front(), scene.marked.back());
  return "<g class='marks'>" + svg + "</g>";
}

Extent extent_of(const Picture& picture) {
  std::optional<Extent> all;
  for (const auto* layer : {&picture.board, &picture.pieces}) {
    for (const Spot& spot : *layer) all = all ? all->joined(extent_of(spot)) : extent_of(spot);
  }
  const auto [left, top, right, bottom] = all.value_or(Extent());
  return {left - board_margin, top - board_margin, right + board_margin, bottom + board_margin};
}

std::string spot_svg(const Spot& spot) {
  if (spot.paint == Paint::unseen) return "";
  const Colours colours = colours_of(spot.paint);
  std::string svg;
  if (spot.form == Form::line) {
    const bool is_piece = spot.paint >= Paint::white;
    svg = outline_svg(spot, fmt::format("stroke='{}' stroke-width='{}' stroke-linecap='round'",
                                        is_piece ? colours.fill : "#a3966f", is_piece ? 14 : 5));
  } else if (spot.form == Form::ring || spot.form == Form::cross) {
    const auto stroke = [&](const char* ink, double width) {
      return outline_svg(spot, fmt::format("fill='none' stroke='{}' stroke-width='{}' "
                                           "stroke-linecap='round'",
                                           ink, svg_units(width)));
    };
    const double width = std::min(0.11, 0.2 * spot.width);
    svg = stroke(colours.stroke, width + 0.03) + stroke(colours.fill, width);
  } else if (spot.form < Form::line) {
    svg = outline_svg(spot, fmt::format("fill='{}' stroke='{}'", colours.fill, colours.stroke));
  }
  if (spot.dotted) {
    Spot inner = spot;
    inner.width *= 0.8;
    inner.height *= 0.8;
    svg += outline_svg(inner, fmt::format("fill='none' stroke='{}' stroke-width='6' "
                                          "stroke-dasharray='1 11' stroke-linecap='round'",
                                          colours.text));
  }
  return placed_svg(spot.x, spot.y, svg + written_svg(spot) + name_svg(spot));
}

std::string scene_svg(const Scene& scene, const SvgStyle& style) {
  const Drawn drawn = drawn_scene(scene, style);
  return root_svg(drawn.extent, "", scene.description, drawn.svg);
}

std::string sample_svg(const Picture::KeyEntry& entry) {
  return root_svg({-0.5, -0.5, 0.5, 0.5}, "", entry.meaning, spot_svg(entry.sample));
}

std::string scenes_svg_file(const std::string& title, const std::vector<Scene>& scenes,
                            const std::vector<std::string>& headings, bool names) {
  constexpr double widest_row = 22;
  constexpr double pixels_per_cell = 64;
  std::vector<Drawn> parts;
  parts.reserve(scenes.size());
  for (std::size_t index = 0; index < scenes.size(); ++index) {
    parts.push_back(drawn_scene(scenes[index], {.names = names, .heading = headings[index]}));
  }
  Extent each = parts.front().extent;
  for (const Drawn& part : parts) each = each.joined(part.extent);
  const double width = each.right - each.left;
  const double height = each.bottom - each.top;
  const auto in_a_row = static_cast<std::size_t>(std::max(1.0, widest_row / width));

  Drawn all{"", each};
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::size_t row = index / in_a_row;
    const double x = width * static_cast<double>(index % in_a_row);
    const double y = height * static_cast<double>(row);
    all.svg += '\n' + placed_svg(x, y, parts[index].svg);
    all.extent = all.extent.joined({each.left, each.top, each.right + x, each.bottom + y});
  }
  all.add_key(scenes.front().picture.key);
  all.add_below(scenes.front().picture.legend);
  const std::string size =
      fmt::format(" width='{:.0f}' height='{:.0f}'", pixels_per_cell * all.width(),
                  pixels_per_cell * (all.extent.bottom - all.extent.top));
  return root_svg(all.extent, size, scenes.back().description,
                  "<title>" + markup_text(title) + "</title>" + all.svg + '\n') +
         '\n';
}

}  // namespace solve::tools
