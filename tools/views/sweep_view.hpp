#pragma once

#include <string>

#include "tools/views/json_fwd.hpp"

namespace solve::tools {

std::string sweep_text(const Json& result);
std::string sweep_csv(const Json& result);

}  // namespace solve::tools
