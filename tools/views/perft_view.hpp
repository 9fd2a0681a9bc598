#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/perft_result.hpp"

namespace solve::tools {

Json perft_json(const PerftResult& result);
std::string perft_text(const PerftResult& result);
std::string perft_csv(const PerftResult& result);

}  // namespace solve::tools
