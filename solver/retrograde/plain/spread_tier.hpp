// The plain solver, for a tier of which each rank holds a share.
#pragma once

#include "solver/retrograde/tier_solver.hpp"

namespace solve {

/// Every rank of the work's exchange calls it.
void solve_share_plainly(const Space& space, const TierWork& work);

/// For each rank, estimated from a sample of the positions of `known`.
std::uint64_t spread_scratch_bytes(const Space& space, TierId tier, SlotRange known, int ranks);

}  // namespace solve
