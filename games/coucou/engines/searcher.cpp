#include "games/coucou/engines/endgame.hpp"
#include "games/coucou/engines/game.hpp"
#include "games/coucou/engines/tree.hpp"
#include "solver/search/search.hpp"
#include "solver/search/weak/parallel_solver.hpp"

namespace solve::coucou {

std::unique_ptr<search::WeakSolver> make_weak_solver(const Coucou& game, std::uint64_t memory) {
  return WeakTree::suits(game) ? search::make_weak_solver(WeakTree(game), memory) : nullptr;
}

std::unique_ptr<Oracle> TunedCoucou::searcher(std::uint64_t memory) const {
  if (pyramid().cell_count() >= 32) {
    return search::make_tree_searcher(Tree<Uint128>(pyramid(), readings()), memory);
  }
  return search::make_tree_searcher(
      Tree<std::uint32_t>(pyramid(), readings()), memory,
      [this](std::uint64_t share) { return make_weak_solver(*this, share); });
}

}  // namespace solve::coucou
