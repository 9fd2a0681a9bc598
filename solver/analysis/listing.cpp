#include "solver/analysis/listing.hpp"

#include <algorithm>

#include "solver/analysis/graph.hpp"
#include "solver/base/parallel.hpp"

namespace solve {

ListedPosition listed_position(const AnyGame& game, const State& state, bool all) {
  ListedPosition least = {game.format(state), state};
  for (int symmetry = 1; symmetry < game.symmetry_count() && !all; ++symmetry) {
    const State image = game.transform(state, symmetry);
    std::string name = game.format(image);
    if (name < least.name) least = {std::move(name), image};
  }
  return least;
}

NamedMove first_best_move(const AnyGame& game, const Table& table, const State& state) {
  const std::vector<NamedMove> moves = named_moves(game, state);
  return *std::ranges::max_element(moves, {}, [&](const NamedMove& move) {
    return table.probe(move.next).for_mover(move.turn);
  });
}

std::vector<ListedPosition> listed_positions(const AnyGame& game, const Table& table,
                                             const State& root, Listing listing,
                                             const Budget& budget) {
  const auto is_winners_turn = [&](const State& state) {
    return !game.result(state) && table.probe(state).is_win();
  };
  PositionGraph::Walk walk{.up_to_symmetry = !listing.all, .keep_moves = false};
  if (listing.strategy) {
    walk.only_next = [&](const State& from) -> std::optional<State> {
      if (!is_winners_turn(from)) return std::nullopt;
      // Ties fall differently in different images, so follow the move of the one that is listed.
      return first_best_move(game, table, listed_position(game, from, listing.all).state).next;
    };
  }
  Budget for_graph = budget;
  for_graph.memory /= 2;
  const PositionGraph graph(game, root, walk, for_graph);
  std::vector<ListedPosition> positions(graph.size());
  parallel_ranges(graph.size(), 256, [&](std::uint64_t begin, std::uint64_t end) {
    budget.check();
    for (auto node = begin; node < end; ++node) {
      positions[node] = listed_position(game, graph.state(node), listing.all);
    }
  });
  if (listing.strategy) {
    std::erase_if(positions,
                  [&](const ListedPosition& one) { return !is_winners_turn(one.state); });
  }
  std::ranges::sort(positions, {}, &ListedPosition::name);
  return positions;
}

std::vector<ListedPosition> strategy_positions(const AnyGame& game, const Strategy& strategy,
                                               bool all, const Budget& budget) {
  std::vector<ListedPosition> positions;
  SituationMap seen;
  std::vector<Situation> open;
  const auto reach = [&](const Situation& at) {
    if (game.result(at.state) || (strategy.haven() != nullptr && strategy.haven()->contains(at))) {
      return;
    }
    if (seen.set(all ? at : least_image(game, at), 0)) open.push_back(at);
  };
  std::vector<Successor> replies;
  for (reach(strategy.root()); !open.empty();) {
    const Situation at = open.back();
    open.pop_back();
    if (!at.our_turn) {
      game.successors(at.state, replies);
      for (const Successor& reply : replies) reach(at.after(reply));
      continue;
    }
    // Ties fall differently in different images, so follow the move of the one that is listed.
    const ListedPosition& listed = positions.emplace_back(listed_position(game, at.state, all));
    const NamedMove move = strategy.choice(listed.state).value().move;
    reach(at.after(move.next, move.turn));
    if (positions.size() % 256 != 1) continue;
    const std::uint64_t bytes_a_row = 3 * sizeof listed + listed.name.size() + 16;
    require_strategy_within(budget, positions.size(),
                            strategy.bytes() + seen.bytes() + positions.size() * bytes_a_row);
  }
  std::ranges::sort(positions, {}, &ListedPosition::name);
  return positions;
}

}  // namespace solve
