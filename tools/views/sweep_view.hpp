#pragma once

#include <string>

#include "tools/results/sweep_result.hpp"
#include "tools/views/json_fwd.hpp"

namespace solve::tools {

Json sweep_json(const SweepResult& sweep);
std::string sweep_text(const SweepResult& sweep);
std::string sweep_csv(const SweepResult& sweep);

}  // namespace solve::tools
