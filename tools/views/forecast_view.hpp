// The result of --dry-run. Memory is shown as the --memory that a user would give.
#pragma once

#include <string>

#include "solver/api/needs.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

Json forecast_json(const AnyGame& game, const SolveNeeds& forecast);
std::string forecast_text(const AnyGame& game, const SolveNeeds& forecast);

}  // namespace solve::tools
