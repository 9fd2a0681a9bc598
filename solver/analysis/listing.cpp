#include "solver/analysis/listing.hpp"

#include <algorithm>

#include "solver/analysis/graph.hpp"
#include "solver/base/parallel.hpp"

namespace solve {
namespace {

ListedPosition as_listed(const AnyGame& game, const State& state, Listing listing) {
  ListedPosition least = {game.format(state), state};
  for (int symmetry = 1; symmetry < game.symmetry_count() && !listing.all; ++symmetry) {
    const State image = game.transform(state, symmetry);
    std::string name = game.format(image);
    if (name < least.name) least = {std::move(name), image};
  }
  return least;
}

}  // namespace

NamedMove first_best_move(const AnyGame& game, const Table& table, const State& state) {
  const std::vector<NamedMove> moves = named_moves(game, state);
  return *std::ranges::max_element(
      moves, {}, [&](const NamedMove& move) { return table.probe(move.next).for_mover(move.turn); });
}

std::vector<ListedPosition> listed_positions(const AnyGame& game, const Table& table,
                                             const State& root, Listing listing,
                                             const Budget& budget) {
  const auto is_winners_turn = [&](const State& state) {
    return !game.result(state) && table.probe(state).is_win();
  };
  PositionGraph::Walk walk{.up_to_symmetry = !listing.all, .keep_moves = false};
  if (listing.strategy) {
    if (table.probe(root).is_draw()) {
      throw InputError("this is a draw, so there is no winning strategy; leave out --strategy");
    }
    walk.only_next = [&](const State& from) -> std::optional<State> {
      if (!is_winners_turn(from)) return std::nullopt;
      // Ties fall differently in different images, so follow the move of the one that is listed.
      return first_best_move(game, table, as_listed(game, from, listing).state).next;
    };
  }
  Budget for_graph = budget;
  for_graph.memory /= 2;
  const PositionGraph graph(game, root, walk, for_graph);
  std::vector<ListedPosition> positions(graph.size());
  parallel_ranges(graph.size(), 256, [&](std::uint64_t begin, std::uint64_t end) {
    budget.check();
    for (auto node = begin; node < end; ++node) {
      positions[node] = as_listed(game, graph.state(node), listing);
    }
  });
  if (listing.strategy) {
    std::erase_if(positions,
                  [&](const ListedPosition& one) { return !is_winners_turn(one.state); });
  }
  std::ranges::sort(positions, {}, &ListedPosition::name);
  return positions;
}

}  // namespace solve
