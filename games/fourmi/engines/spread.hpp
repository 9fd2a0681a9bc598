#pragma once

#include "games/fourmi/engines/ranking.hpp"

namespace solve::fourmi {

/// Solves a spread tier. Every rank of the work's exchange calls it.
void solve_share(const Ranking& ranking, const TierWork& work);

}  // namespace solve::fourmi
