#include "games/coucou/coucou.hpp"
#include "games/coucou/engines/tree.hpp"
#include "solver/search/search.hpp"

namespace solve::coucou {

std::unique_ptr<Oracle> Coucou::searcher(std::uint64_t memory) const {
  if (pyramid_.cell_count() < 32) {
    return search::make_tree_searcher(Tree<std::uint32_t>(pyramid_, readings()), memory);
  }
  return search::make_tree_searcher(Tree<Uint128>(pyramid_, readings()), memory);
}

}  // namespace solve::coucou
