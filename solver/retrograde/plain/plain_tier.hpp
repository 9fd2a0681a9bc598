// Solves any tier through its moves alone. One pass scores the moves whose result is known, and a
// fixed point settles the others, distance by distance. What is never settled is a draw.
#pragma once

#include "solver/retrograde/tier_solver.hpp"

namespace solve {

void solve_tier_plainly(const Space& space, const TierWork& work);

/// Estimated from a sample of the tier's positions.
std::uint64_t plain_scratch_bytes(const Space& space, TierId tier);

// The plain solver, for a tier of which each rank holds a share.

/// Every rank of the work's exchange calls it.
void solve_share_plainly(const Space& space, const TierWork& work);

/// For each rank, estimated from a sample of the positions of `known`.
std::uint64_t spread_scratch_bytes(const Space& space, TierId tier, SlotRange known, int ranks);

}  // namespace solve
