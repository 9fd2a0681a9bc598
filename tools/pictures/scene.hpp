// What there is to draw: a position's picture, and the marks of a move on it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/model/moves.hpp"
#include "solver/picture.hpp"

namespace solve::tools {

struct Scene {
  Picture picture;
  /// Each gets a ring.
  std::vector<Spot> marked{};
  /// The move carries a piece from the first marked spot to the last.
  bool has_arrow = false;
  /// For those who cannot see it.
  std::string description{};
};

/// Lines of text, in type of a fixed width.
Picture typed_picture(std::string_view text);
/// Marks the spots that the move names, or else those that it changes.
void mark_move(Scene& scene, const std::string& move, const Picture& before, const Picture& after);

/// The game's picture. Without one, its drawing in text, or else the position's notation.
template <class Game>
Picture picture_of(const Game& game, const State& state) {
  Picture picture = game.picture(state);
  if (!picture.board.empty() || !picture.pieces.empty()) return picture;
  const std::string drawing = game.draw(state);
  return typed_picture(drawing.empty() ? game.format(state) : drawing);
}

template <class Game>
Scene scene_of(const Game& game, const State& state) {
  return {.picture = picture_of(game, state), .description = "The position " + game.format(state)};
}

/// The position `from`, with a move that could be played there.
Scene scene_before(const AnyGame& game, const State& from, const NamedMove& move);

/// The position that the move leads to, with that move.
template <class Game>
Scene scene_after(const Game& game, const State& from, const NamedMove& move) {
  Scene scene = scene_of(game, move.next);
  mark_move(scene, move.name, picture_of(game, from), scene.picture);
  scene.description += ", after " + move.name;
  return scene;
}

/// The topmost spot of each name that is part of the move's, in order. Longer names come first, so
/// "a10" is not taken for "a1".
std::vector<Spot> spots_named_in(std::string_view move, const Picture& picture);

}  // namespace solve::tools
