#pragma once

#include <string>

#include "tools/cli/study.hpp"
#include "tools/views/json_fwd.hpp"

namespace solve::tools {

/// One sentence on who wins and how fast, from the result of the study's root.
std::string verdict_sentence(const Study& study, const Json& result);

/// The board, the verdict, the moves, the line and the counts, as far as the result has them.
std::string position_text(const Study& study, const Json& result);

/// The engine and the rules that the result stands on.
std::string proof_text(const Json& result);

}  // namespace solve::tools
