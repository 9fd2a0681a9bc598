// Finds a rule of thumb. What a rule loses is the sum of the costs of its mistakes, over the
// positions that it meets. So games are played, and lines are added one by one where they save
// most.
#pragma once

#include "solver/odds/rule_of_thumb.hpp"

namespace solve::odds {

/// For the player to move at the root, or else for the other. The solver is complete. The same
/// arguments give the same rule. Nothing if that player never had a choice. Throws Stopped.
std::optional<RuleOfThumb> fit_rule(OddsSolver& solver, const State& root, bool moves_first,
                                    std::size_t most_lines, const Budget& budget);

}  // namespace solve::odds
