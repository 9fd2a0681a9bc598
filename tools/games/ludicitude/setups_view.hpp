#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/games/ludicitude/setup_survey.hpp"

namespace solve::tools {

/// The value of `setups`, or for a sample of `sample`.
Json survey_json(const SetupSurvey& survey);
/// One paragraph, for a survey of every set-up.
std::string setup_shares_text(const SetupSurvey& survey);

Json setups_json(const AnyGame& game, const SetupSurvey& survey);
std::string setups_text(const AnyGame& game, const SetupSurvey& survey);
/// One row for each value and distance.
std::string setups_csv(const AnyGame& game, const SetupSurvey& survey);

}  // namespace solve::tools
