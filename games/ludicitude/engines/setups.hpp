// Finished set-ups: the positions in which Blue makes the first move. Two are the same if they
// have the same blocks and pawns, in whatever order those were placed.
#pragma once

#include <cstdint>
#include <functional>

#include "games/ludicitude/ludicitude.hpp"
#include "solver/base/budget.hpp"
#include "solver/base/random.hpp"

namespace solve::ludicitude {

/// Calls visit(set-up, weight) for set-ups that, with their images, make up all. The weights add
/// up to their number.
void each_setup(const Ludicitude& game, const Budget& budget,
                const std::function<void(const Position&, int)>& visit);

/// Every set-up is equally likely.
Position random_setup(const Ludicitude& game, Random& random);

}  // namespace solve::ludicitude
