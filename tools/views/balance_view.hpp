#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/pictures/gallery.hpp"
#include "tools/results/balance_result.hpp"

namespace solve::tools {

/// An advantage as a share of the points, with its interval.
std::string points_text(const Estimate& advantage);
/// The keys that say what was found, for a result that holds a verdict on balance among others.
Json balance_keys(const Balance& balance);
/// The verdict and its trend, as one paragraph that is not yet wrapped.
std::string balance_verdict_text(const PlayedGame& game, const State& position,
                                 const Balance& balance);

Json balance_json(const BalanceResult& result);
std::string balance_text(const BalanceResult& result);
/// One row for each figure of each rung, opening and simple strategy.
std::string balance_csv(const BalanceResult& result);
/// For a report: with its sentences, and a picture of the openings.
Json balance_section_json(const BalanceResult& result, Gallery& gallery);

Json recommendation_json(const Recommendation& recommendation);
std::string recommendation_text(const Recommendation& recommendation);

}  // namespace solve::tools
