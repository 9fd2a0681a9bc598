#pragma once

#include "solver/saving/held_tier.hpp"
#include "solver/saving/journal.hpp"
#include "solver/saving/rounds.hpp"

namespace solve {

/// A solve whose finished tiers go to the journal, and come back from it when they are needed.
/// Every rank calls it with the same capacity. Only rank 0 has the journal: the others send it what
/// they finish, and ask it for what they lack.
void solve_into_journal(const SaveContext& context, Capacity capacity, Journal* journal,
                        Cluster& cluster, const Budget& budget);

}  // namespace solve
