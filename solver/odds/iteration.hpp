// Interval iteration: both bounds are backed up until they meet. They are true at every moment.
#pragma once

#include "solver/odds/odds_table.hpp"

namespace solve::odds {

/// A game for a score has a position from which it cannot end.
struct EndlessGame : InputError {
  using InputError::InputError;
};

/// Whether every position's bounds are that near, in the goal's unit.
bool is_within(const OddsTable& table, double precision);

/// Brings every position's bounds within `precision` of each other, in the goal's unit, or as near
/// as rounding allows. False if the budget expired first. A finished result is the same at any
/// thread count. Throws as PartFinder does, and EndlessGame.
bool narrow(OddsTable& table, double precision, Node part_size, const Budget& budget);

}  // namespace solve::odds
