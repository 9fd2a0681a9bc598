// The forms of one round, told step by step.
#pragma once

#include <string>

#include "tools/games/rambots/results.hpp"

namespace solve::tools {

/// With `words`, each step also has its `reason` and each event its `text`, for a web page.
Json round_json(const RoundResult& round, bool with_words = false);
/// Each action with its reason, its events and the board after it.
std::string steps_text(const RoundResult& round);
std::string round_text(const RoundResult& round);
std::string round_csv(const RoundResult& round);

}  // namespace solve::tools
