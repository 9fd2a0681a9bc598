// Retrograde analysis, wave after wave of independent tiers.
#pragma once

#include <memory>

#include "solver/model/table.hpp"
#include "solver/retrograde/plan.hpp"

namespace solve {

/// Solves one tier whose children are in `work.solved`, by the plan's method.
void solve_tier(const Space& space, const Plan& plan, const TierWork& work);

/// Calls `solve(tier)` for each of the independent tiers, in parallel and in about their order.
void for_each_tier(std::span<const TierId> tiers, const std::function<void(TierId)>& solve);

/// Solves the tiers that `roots` depend on, or all of them if there is no root, and keeps every
/// cell in memory. Throws ResourceError at once if they would not fit.
std::unique_ptr<Table> solve_in_memory(const AnyGame& game, std::shared_ptr<const Space> space,
                                       std::span<const TierId> roots, const Budget& budget,
                                       Method method = Method::fastest);

}  // namespace solve
