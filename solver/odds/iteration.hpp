// Interval iteration: both bounds are backed up until they meet. They are true at every moment.
#pragma once

#include "solver/odds/odds_table.hpp"

namespace solve::odds {

inline constexpr double default_precision = 1e-9;

/// Brings every position's bounds within `precision` of each other, in the goal's unit, or as near
/// as rounding allows. False if the budget expired first. A finished result is the same at any
/// thread count.
bool narrow(OddsTable& table, double precision, const Budget& budget);

}  // namespace solve::odds
