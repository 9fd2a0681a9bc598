#include "games/coucou/engines/game.hpp"
#include "games/coucou/engines/siege/siege.hpp"
#include "games/coucou/engines/tree.hpp"
#include "solver/base/parallel.hpp"
#include "solver/search/search.hpp"

namespace solve::coucou {

std::unique_ptr<Oracle> TunedCoucou::searcher(std::uint64_t memory) const {
  // The siege gets three quarters of the memory, of which its threads may take a quarter.
  const std::uint64_t for_siege = memory / 4 * 3;
  if (can_be_besieged(*this) && for_siege >= 2 * siege_thread_bytes) {
    const auto threads = static_cast<int>(
        std::clamp<std::uint64_t>(for_siege / 4 / siege_thread_bytes, 1, thread_count()));
    return search::make_tree_searcher(
        Tree<std::uint32_t>(pyramid(), readings()), memory - for_siege, [this, for_siege, threads] {
          return make_siege(*this, for_siege - threads * siege_thread_bytes, threads);
        });
  }
  if (pyramid().cell_count() < 32) {
    return search::make_tree_searcher(Tree<std::uint32_t>(pyramid(), readings()), memory);
  }
  return search::make_tree_searcher(Tree<Uint128>(pyramid(), readings()), memory);
}

}  // namespace solve::coucou
