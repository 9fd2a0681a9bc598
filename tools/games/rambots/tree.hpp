// The result of `solve rambots tree`, and its views.
#pragma once

#include <string>

#include "solver/base/budget.hpp"
#include "tools/games/rambots/scenario_file.hpp"

namespace solve::tools {

/// Exact totals, and the `most_nodes` nodes nearest the root. Throws ResourceError past the budget.
Json tree_result(const ScenarioFile& file, std::size_t most_nodes, const Budget& budget);

std::string tree_text(const Json& result);
/// For Graphviz.
std::string tree_dot(const Json& result);

}  // namespace solve::tools
