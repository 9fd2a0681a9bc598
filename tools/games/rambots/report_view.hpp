#pragma once

#include "tools/games/rambots/results.hpp"

namespace solve::tools {

/// What the page's scripts draw. Throws Stopped once the budget has expired.
Json round_report_json(const RoundReport& report, const Budget& budget);

}  // namespace solve::tools
