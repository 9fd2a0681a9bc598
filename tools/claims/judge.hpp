#pragma once

#include "tools/claims/claim.hpp"
#include "tools/claims/judgement.hpp"

namespace solve::tools {

/// `fresh_budget` is called for each solve. After an interrupt, the claims that are left are
/// unsettled.
std::vector<Judgement> judge_claims(const std::vector<Claim>& claims,
                                    const std::function<Budget()>& fresh_budget);

std::size_t count_of(const std::vector<Judgement>& judgements, Ruling ruling);

}  // namespace solve::tools
