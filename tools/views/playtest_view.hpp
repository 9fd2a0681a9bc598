#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/playtest_result.hpp"

namespace solve::tools {

Json playtest_json(const MatchResult& result);
std::string playtest_text(const MatchResult& result);
/// One row for each figure, and one for each way in which games ended.
std::string playtest_csv(const MatchResult& result);

}  // namespace solve::tools
