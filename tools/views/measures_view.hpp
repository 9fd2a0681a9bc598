#pragma once

#include <string>

#include "solver/analysis/measures/measures.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

/// A name such as "survival(0.1)".
std::string label_of(const Measurement& measurement);
/// A share as a percentage, and "-" where there is none. Not for a list.
std::string amount_text(const Measure& measure, const Amount& amount);
/// Not for a list.
Json amount_json(const Amount& amount);

/// By name. A measure that depends on the slip rate has one figure for each rate.
Json measures_json(const AnyGame& game, const Measurements& measurements);
std::string measures_text(const Measurements& measurements);

}  // namespace solve::tools
