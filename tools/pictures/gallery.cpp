#include "tools/pictures/gallery.hpp"

#include <algorithm>
#include <cmath>

#include "tools/format/json.hpp"
#include "tools/pictures/svg.hpp"

namespace solve::tools {

std::uint32_t Gallery::number_of(const Spot& spot, bool is_piece) {
  return numbers_.try_emplace({spot, is_piece}, numbers_.size()).first->second;
}

std::vector<std::uint32_t> Gallery::numbers_of(const Picture& picture) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(picture.board.size() + picture.pieces.size());
  for (const Spot& spot : picture.board) numbers.push_back(number_of(spot, false));
  for (const Spot& spot : picture.pieces) numbers.push_back(number_of(spot, true));
  std::ranges::sort(numbers);
  return numbers;
}

Json Gallery::add(const Scene& scene) {
  Json json = {{"spots", numbers_of(scene.picture)}, {"description", scene.description}};
  if (!scene.marked.empty()) json["marks"] = marks_svg(scene);
  if (!scene.picture.caption.empty()) json["caption"] = scene.picture.caption;
  return json;
}

Json Gallery::add_line(const AnyGame& game, const State& root,
                       const std::vector<NamedMove>& moves) {
  Json steps = Json::array();
  bool is_first = true;
  const auto add_step = [&](const Json& move, const State& state, const Scene& scene) {
    Json& step = steps.emplace_back(Json{{"move", move},
                                         {"position", game.format(state)},
                                         {"drawing", game.draw(state)},
                                         {"to_move", is_first ? "first" : "second"},
                                         {"picture", add(scene)}});
    if (const auto result = game.result(state)) step["result"] = name_of(*result);
  };
  add_step(nullptr, root, scene_of(game, root));
  const State* from = &root;
  for (const NamedMove& move : moves) {
    if (move.turn == Turn::passes) is_first = !is_first;
    add_step(move.name, move.next, scene_after(game, *from, move));
    from = &move.next;
  }
  return steps;
}

Json Gallery::json() const {
  std::vector<Json> spots(numbers_.size());
  for (const auto& [key, number] : numbers_) {
    const auto& [spot, is_piece] = key;
    const auto [left, top, right, bottom] = extent_of(spot);
    Json& json = spots[number];
    json = {{"svg", spot_svg(spot)},
            {"layer", is_piece ? 1 + spot.layer : 0},
            {"box", {svg_units(left), svg_units(top), svg_units(right), svg_units(bottom)}}};
    if (!spot.name.empty()) json["name"] = spot.name;
    if (spot.form == Spot::Form::disc) json["round"] = true;
    if (spot.form == Spot::Form::hexagon) json["hexagon"] = true;
    if (spot.form == Spot::Form::label) json["label"] = true;
    if (spot.goes_to_mover) json["goes_to_mover"] = true;
    if (spot.paint == Spot::Paint::unseen) json["unseen"] = true;
  }
  return spots;
}

}  // namespace solve::tools
