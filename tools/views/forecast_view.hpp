// The result of --dry-run. Memory is shown as the --memory that a user would give.
#pragma once

#include <string>

#include "solver/api/forecast.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

Json forecast_json(const AnyGame& game, const Forecast& forecast);
std::string forecast_text(const AnyGame& game, const Forecast& forecast);

}  // namespace solve::tools
