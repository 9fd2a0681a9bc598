// Finds a game's haven, and the ways into it (model/haven.hpp).
#pragma once

#include <memory>
#include <optional>

#include "solver/model/haven.hpp"

namespace solve {

/// The largest haven inside the game's shelter. Nothing if the game has no shelter, or if that has
/// more than `most_traps` traps. Throws Stopped when the budget expires.
std::optional<Haven> find_haven(const AnyGame& game, std::size_t most_traps, const Budget& budget);

/// Its table grows up to `memory` bytes. The game must outlive it.
std::unique_ptr<HavenSearch> make_haven_search(const AnyGame& game, Haven haven,
                                               std::uint64_t memory);

}  // namespace solve
