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

/// The game's picture. Without one, its drawing in text, or else the position's notation.
Picture picture_of(const AnyGame& game, const State& state);

Scene scene_of(const AnyGame& game, const State& state);
/// The position `from`, with a move that could be played there.
Scene scene_before(const AnyGame& game, const State& from, const NamedMove& move);
/// The position that the move leads to, with that move.
Scene scene_after(const AnyGame& game, const State& from, const NamedMove& move);

/// The topmost spot of each name that is part of the move's, in order. Longer names come first, so
/// "a10" is not taken for "a1".
std::vector<Spot> spots_named_in(std::string_view move, const Picture& picture);

}  // namespace solve::tools
