#include "games/coucou/engines/endgame.hpp"
#include "games/coucou/engines/game.hpp"
#include "games/coucou/engines/tree.hpp"
#include "solver/search/search.hpp"
#include "solver/search/weak/parallel_solver.hpp"

namespace solve::coucou {

std::unique_ptr<Oracle> TunedCoucou::searcher(std::uint64_t memory) const {
  const auto make_weak_solver = [this](std::uint64_t share, bool can_loop) {
    if (can_loop) return search::weak_solver_maker<Coucou>(*this)(share, can_loop);
    return WeakTree::suits(*this) ? search::make_weak_solver(WeakTree(*this), share) : nullptr;
  };
  if (pyramid().cell_count() < 32) {
    return search::make_tree_searcher(Tree<std::uint32_t>(pyramid(), readings()), memory,
                                      make_weak_solver);
  }
  return search::make_tree_searcher(Tree<Uint128>(pyramid(), readings()), memory, make_weak_solver);
}

}  // namespace solve::coucou
