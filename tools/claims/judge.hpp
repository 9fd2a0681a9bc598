#pragma once

#include "tools/claims/claim.hpp"
#include "tools/views/json_fwd.hpp"

namespace solve::tools {

/// Each claim with its statement, verdict and evidence. `fresh_budget` is called for each solve.
Json judge_claims(const std::vector<Claim>& claims, const std::function<Budget()>& fresh_budget);

}  // namespace solve::tools
