// The result of `solve rambots resolve`, and its words.
#pragma once

#include <string>

#include "tools/games/rambots/scenario_file.hpp"

namespace solve::tools {

/// Throws InputError if an action is hidden.
Json resolve_result(const ScenarioFile& file);

/// Why one of the result's `steps` came when it did: "its piece is smaller than green's y3S".
std::string step_reason(const Json& step);
/// One of a step's `events`: "moves from e1 to e3".
std::string event_text(const Json& event);
std::string resolve_text(const Json& result);

}  // namespace solve::tools
