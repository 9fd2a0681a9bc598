#pragma once

#include <nlohmann/json_fwd.hpp>

namespace solve::tools {

/// Keeps keys in the order written, so that results read well.
using Json = nlohmann::ordered_json;

}  // namespace solve::tools
