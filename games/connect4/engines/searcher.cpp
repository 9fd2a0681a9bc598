#include "games/connect4/engines/game.hpp"
#include "games/connect4/engines/tree.hpp"
#include "solver/search/search.hpp"

namespace solve::connect4 {

std::unique_ptr<Oracle> TunedConnect4::searcher(std::uint64_t memory) const {
  const int columns = grid().columns();
  const int rows = grid().rows();
  if (columns * (rows + 1) <= 64) {
    return search::make_tree_searcher(Tree<std::uint64_t>(columns, rows), memory);
  }
  return search::make_tree_searcher(Tree<Uint128>(columns, rows), memory);
}

}  // namespace solve::connect4
