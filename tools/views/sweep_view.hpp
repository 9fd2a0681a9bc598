#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/sweep_result.hpp"

namespace solve::tools {

Json sweep_json(const SweepResult& sweep);
std::string sweep_text(const SweepResult& sweep);
std::string sweep_csv(const SweepResult& sweep);

}  // namespace solve::tools
