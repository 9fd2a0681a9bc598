#pragma once

#include "solver/analysis/measures/measures.hpp"
#include "tools/input/arguments.hpp"

namespace solve::tools {

/// --measure and --slip.
Flags measure_flags();
MeasureChoice chosen_measures(const Arguments& arguments);

}  // namespace solve::tools
