// The forms of one robot's best programs.
#pragma once

#include <string>
#include <vector>

#include "tools/games/rambots/results.hpp"

namespace solve::tools {

/// As flags and results spell them, in the order of rambots::Against and rambots::Draw.
inline const std::vector<std::string> against_names = {"known", "worst", "average", "sampled"};
inline const std::vector<std::string> draw_names = {"planner", "uniform"};

Json best_json(const BestResult& result);
/// The programs alone, with no board.
std::string advice_text(const BestResult& result);
std::string best_text(const BestResult& result);
std::string best_csv(const BestResult& result);

}  // namespace solve::tools
