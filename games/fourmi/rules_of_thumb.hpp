#pragma once

#include <functional>
#include <string>
#include <vector>

#include "games/fourmi/readings.hpp"

namespace solve::fourmi {

/// Advice that a player could follow at the table. It holds equally in every image of a position.
struct RuleOfThumb {
  std::string id;
  std::string advice;
  std::function<bool(Uint128 before, Uint128 after)> follows;
};

std::vector<RuleOfThumb> rules_of_thumb(const Readings& readings);

}  // namespace solve::fourmi
