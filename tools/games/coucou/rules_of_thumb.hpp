#pragma once

#include "solver/analysis/sheets/rules_of_thumb.hpp"

namespace solve::tools {

std::vector<RuleOfThumb> coucou_rules_of_thumb(const Rules& rules);

}  // namespace solve::tools
