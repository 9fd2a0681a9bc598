#pragma once

#include <string>

#include "tools/games/fourmi/claims.hpp"

namespace solve::tools {

/// Sets `claims`, with two or three sentences on "no error is allowed".
void add_claims(Addendum& addendum, const FourmiClaims& claims);

Json fourmi_claims_result(const AnyGame& game, const FourmiClaims& claims);
std::string fourmi_claims_text(const AnyGame& game, const FourmiClaims& claims);

}  // namespace solve::tools
