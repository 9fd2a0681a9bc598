#pragma once

#include "solver/analysis/sheet.hpp"

namespace solve {

/// Fills in the shapes and the opening of a sheet that lasts to the end, with the fewest shapes
/// that it can find. Throws ResourceError if the game's positions do not fit the budget.
void fill_whole_sheet(const AnyGame& game, const Table& table, const Budget& budget, Sheet& sheet);

}  // namespace solve
