// For work that may be slow and is given no Budget, such as the rules in a game file.
#pragma once

#include "solver/base/budget.hpp"

namespace solve {

/// Says that no budget in use ends later than this one, until the next call.
void set_latest_budget(const Budget& budget);

/// Whether that budget has expired, or the user has interrupted the run.
bool is_overdue();

}  // namespace solve
