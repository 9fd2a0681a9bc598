// Proves draws by endless play from a game's haven: a set of positions in which a side cannot lose,
// and which the opponent cannot make it leave (model/haven.hpp).
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "solver/model/any_game.hpp"
#include "solver/model/haven.hpp"

namespace solve {

/// The largest haven inside the game's shelter. Nothing if the game has no shelter, or if that has
/// more than `most_traps` traps. Throws Stopped when the budget expires.
std::optional<Haven> find_haven(const AnyGame& game, std::size_t most_traps, const Budget& budget);

/// Its table grows up to `memory` bytes. The game must outlive it.
std::unique_ptr<HavenSearch> make_haven_search(const AnyGame& game, Haven haven,
                                               std::uint64_t memory);

/// The searcher that `make` gives for its share of `memory`. If the game has a shelter, the oracle
/// also searches for havens, and takes a side that can reach one as proved not to lose.
std::unique_ptr<Oracle> with_havens(
    const AnyGame& game, std::uint64_t memory,
    const std::function<std::unique_ptr<Oracle>(std::uint64_t memory)>& make);

}  // namespace solve
