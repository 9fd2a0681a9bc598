#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/proof_check.hpp"

namespace solve::tools {

Json proof_check_json(const ProofCheck& check);
std::string proof_check_text(const ProofCheck& check);

}  // namespace solve::tools
