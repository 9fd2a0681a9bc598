// A report is one result, and a page that shows it. The page's script only draws: every value,
// legal move and next position comes from the result.
#pragma once

#include <string>

#include "tools/cli/request.hpp"

namespace solve::tools {

/// Refuses, before any work, to pour a page into a terminal.
void require_a_place_for_the_page(const Request& request);

/// Sets `about`: the game's title, summary and rules, and what each of its options means.
void put_about(Json& result, const GameInfo& game, const Rules& rules);

/// The result needs `about` and `verdict`. It is written as a page, unless JSON was asked for.
void answer_with_page(Request& request, Json result);

}  // namespace solve::tools
