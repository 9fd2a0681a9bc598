#include "games/coucou/engines/game.hpp"
#include "games/coucou/engines/tree.hpp"
#include "solver/search/search.hpp"

namespace solve::coucou {

std::unique_ptr<Oracle> TunedCoucou::searcher(std::uint64_t memory) const {
  if (pyramid().cell_count() < 32) {
    return search::make_tree_searcher(Tree<std::uint32_t>(pyramid(), readings()), memory);
  }
  return search::make_tree_searcher(Tree<Uint128>(pyramid(), readings()), memory);
}

}  // namespace solve::coucou
