#pragma once

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// An Extension: where the best line camps, how the set-ups turn out, and what to try next.
void add_ludicitude_findings(const Study& study, const Answer& answer, Addendum& addendum);

}  // namespace solve::tools
