#pragma once

#include <functional>

#include "solver/analysis/sheet.hpp"

namespace solve {

/// The fewest moves from `state` that end our turn or the game, if each must be one that `keeps`
/// the goal. Failing that, extra turns until a position repeats.
/// `moves_from` lists a position's moves, with the favoured ones first.
std::vector<NamedMove> shortest_turn(
    const AnyGame& game, const State& state,
    const std::function<std::vector<NamedMove>(const State&)>& moves_from,
    const std::function<bool(const NamedMove&)>& keeps);

/// Fills in the shapes and the opening of a sheet that lasts to the end, with the fewest shapes
/// that it can find. Throws ResourceError if the game's positions do not fit the budget.
void fill_whole_sheet(const AnyGame& game, const Table& table, const Budget& budget, Sheet& sheet);

}  // namespace solve
