// Adds draws by endless play to a search that cannot prove them.
#pragma once

#include <functional>
#include <memory>

#include "solver/model/any_game.hpp"

namespace solve {

/// The searcher that `make` gives for its share of `memory`. If the game has a shelter, the oracle
/// also searches for havens, and takes a side that can reach one as proved not to lose.
std::unique_ptr<Oracle> with_havens(
    const AnyGame& game, std::uint64_t memory,
    const std::function<std::unique_ptr<Oracle>(std::uint64_t memory)>& make);

}  // namespace solve
