// The exact value of a small game.
#pragma once

#include <optional>
#include <string>

#include "solver/odds/odds_table.hpp"

namespace solve::odds {

/// A position's value in the goal's unit, as "4/7" or "3". It is what the table's strategy yields,
/// once rational arithmetic has shown that neither side can do better. Nothing if the game or the
/// fractions are too large, if the value is infinite, or if the bounds were too wide to show the
/// best moves. Throws Stopped.
std::optional<std::string> exact_value(const OddsTable& table, Node node, const Budget& budget);

}  // namespace solve::odds
