// Solves any tier through its moves alone: in one pass where every move leaves the tier, and
// otherwise as a fixed point, distance by distance. What is never settled is a draw.
#pragma once

#include "solver/retrograde/space.hpp"

namespace solve {

/// Without `use_unmoves`, the moves inside the tier are stored and followed backwards.
void solve_tier_plainly(const Space& space, const TierWork& work, bool use_unmoves);

/// Estimated from a sample of the tier's positions.
std::uint64_t plain_scratch_bytes(const Space& space, TierId tier);

}  // namespace solve
