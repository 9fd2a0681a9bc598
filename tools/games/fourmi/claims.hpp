// What Fourmi's authors say of their game, each claim with a computed verdict and its evidence.
#pragma once

#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// Both boards are judged, under the study's other options. Its table serves for its own board.
Json fourmi_claims(Study& study, double slip);
std::string fourmi_claims_text(const Json& result);
/// Two or three sentences on "no error is allowed", from a result that has `claims`.
std::string fourmi_verdict_text(const Json& result);

Action fourmi_claims_action();
/// Ends the summary of the triangle with the verdict on "no error is allowed".
SummaryExtra fourmi_summary_extra();

}  // namespace solve::tools
