#include "games/script/picture.hpp"

#include <algorithm>

#include "solver/text.hpp"

namespace solve::script {
namespace {

/// `names` lists the enumeration's values in their order.
template <class Enum>
Enum value_named(const Datum& name, std::initializer_list<std::string_view> names) {
  return static_cast<Enum>(std::ranges::find(names, name.text) - names.begin());
}

/// As library/spots.lua lists its parts.
Spot spot_in(const Datum& datum) {
  const std::vector<Datum>& parts = datum.items;
  const auto length = [&](int part) { return parts.at(part).number / 100.0; };
  return {.form = value_named<Spot::Form>(parts.at(0), {"disc", "box", "hexagon", "pointer", "line",
                                                        "label", "typed_line", "ring", "cross"}),
          .paint = value_named<Spot::Paint>(
              parts.at(1), {"unseen", "tile", "shaded_tile", "hole", "white", "black", "red",
                            "yellow", "green", "blue", "darkest_wood", "dark_wood", "light_wood",
                            "lightest_wood", "orange", "purple"}),
          .x = length(2),
          .y = length(3),
          .width = length(4),
          .height = length(5),
          .name = parts.at(6).text,
          .text = printable(parts.at(7).text),
          .turn = parts.at(8).number,
          .writes_name = parts.at(9).exists,
          .layer = parts.at(11).number,
          .goes_to_mover = parts.at(10).exists};
}

}  // namespace

Picture picture_in(const Datum& datum) {
  Picture picture{.caption = printable(datum["caption"].text), .legend = datum["legend"].text};
  for (const Datum& spot : datum["board"].items) picture.board.push_back(spot_in(spot));
  for (const Datum& spot : datum["pieces"].items) picture.pieces.push_back(spot_in(spot));
  std::ranges::stable_sort(picture.pieces, {}, &Spot::layer);
  for (const Datum& entry : datum["key"].items) {
    picture.key.push_back({spot_in(entry.items.at(0)), printable(entry.items.at(1).text)});
  }
  for (const Datum& entry : datum["prompts"].items) {
    picture.prompts.push_back({entry.items.at(0).text, printable(entry.items.at(1).text)});
  }
  return picture;
}

}  // namespace solve::script
