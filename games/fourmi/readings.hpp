#pragma once

#include "games/pyramid/pyramid.hpp"
#include "solver/outcome.hpp"

namespace solve::fourmi {

GameInfo game_info();

struct Readings {
  /// Throws InputError for a size or a `take` past the limits.
  explicit Readings(const Rules& rules);

  pyramid::Pyramid pyramid;
  /// The most pieces that one turn takes, and the most levels that a piece climbs.
  int take;
  int raise;
  /// What the empty board is worth to the player who faces it.
  Value empty_board;
};

}  // namespace solve::fourmi
