// The forms of a playtest between robots.
#pragma once

#include <string>

#include "tools/games/rambots/results.hpp"

namespace solve::tools {

Json robot_match_json(const RobotMatchResult& result);
std::string robot_match_text(const RobotMatchResult& result);
std::string robot_match_csv(const RobotMatchResult& result);

}  // namespace solve::tools
