#include "tools/pictures/scene.hpp"

#include <algorithm>

#include "solver/text.hpp"

namespace solve::tools {
namespace {

std::vector<Spot> pieces_only_in(const Picture& picture, const Picture& other) {
  std::vector<Spot> pieces = picture.pieces;
  std::erase_if(pieces, [&](const Spot& one) { return std::ranges::count(other.pieces, one) > 0; });
  return pieces;
}

}  // namespace

Picture typed_picture(std::string_view text) {
  constexpr double line_height = 0.42;
  Picture picture;
  if (text.ends_with('\n')) text.remove_suffix(1);
  double y = 0;
  for (std::string& line : split(text, '\n')) {
    picture.board.push_back({.form = Spot::Form::typed_line, .y = y, .text = std::move(line)});
    y += line_height;
  }
  return picture;
}

// A move that names no cell, or only a label such as a column's number, shows by what it changes.
void mark_move(Scene& scene, const std::string& move, const Picture& before, const Picture& after) {
  const auto is_label = [](const Spot& spot) { return spot.form == Spot::Form::label; };
  // A piece that covers several cells has a name of its own, which only one picture may know.
  Picture both = before;
  both.pieces.insert(both.pieces.begin(), after.pieces.begin(), after.pieces.end());
  scene.marked = spots_named_in(move, both);
  if (std::ranges::all_of(scene.marked, is_label)) {
    scene.marked = pieces_only_in(after, before);
    if (scene.marked.empty()) scene.marked = pieces_only_in(before, after);
    return;
  }
  if (scene.marked.size() != 2) return;
  const std::string& from = scene.marked.front().name;
  const std::string& to = scene.marked.back().name;
  scene.has_arrow = move == from + '-' + to || move == from + ':' + to;
}

Scene scene_before(const AnyGame& game, const State& from, const NamedMove& move) {
  Scene scene = scene_of(game, from);
  mark_move(scene, move.name, scene.picture, picture_of(game, move.next));
  scene.description += ", with the move " + move.name;
  return scene;
}

std::vector<Spot> spots_named_in(std::string_view move, const Picture& picture) {
  std::vector<Spot> named;
  while (!move.empty()) {
    const Spot* longest = nullptr;
    for (const auto* layer : {&picture.board, &picture.pieces}) {
      for (const Spot& spot : *layer) {
        if (spot.name.empty() || !move.starts_with(spot.name)) continue;
        if (longest == nullptr || spot.name.size() >= longest->name.size()) longest = &spot;
      }
    }
    move.remove_prefix(longest == nullptr ? 1 : longest->name.size());
    if (longest != nullptr && std::ranges::count(named, *longest) == 0) named.push_back(*longest);
  }
  return named;
}

}  // namespace solve::tools
