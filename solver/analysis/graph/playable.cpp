#include "solver/analysis/graph/playable.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_map.hpp>

namespace solve {
namespace {

/// The graph from `root`, breadth first. `keep_moves(at, moves)` may drop moves. With `by_side`, a
/// position at our turn and the same position at the opponent's are two nodes.
template <class KeepMoves>
std::optional<PlayableGraph> reachable_graph(const AnyGame& game, const AndOrNode& root,
                                             bool by_side, std::size_t most_links,
                                             const Budget& budget, KeepMoves keep_moves) {
  // A node, its place in the index, and the links to it, while the lists grow.
  constexpr std::uint64_t bytes_a_link = 3 * sizeof(PlayableGraph::Node) + 3 * sizeof(AndOrNode);
  most_links = std::min(most_links, budget.memory / bytes_a_link);
  PlayableGraph graph{{{root.state}}};
  std::vector<bool> our_turns = {root.our_turn};
  boost::unordered_flat_map<AndOrNode, std::uint32_t, AndOrNode::Hash> numbers = {{root, 0}};
  std::vector<Successor> moves;
  std::size_t links = 0;
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    budget.check();
    const AndOrNode at{graph.nodes[node].state, our_turns[node]};
    game.successors(at.state, moves);
    if (!moves.empty()) keep_moves(at, moves);
    links += moves.size();
    if (links > most_links) return std::nullopt;
    for (const Successor& move : moves) {
      const AndOrNode next = by_side ? at.after(move) : AndOrNode{move.next};
      const auto [number, is_new] = numbers.try_emplace(next, graph.nodes.size());
      if (is_new) {
        graph.nodes.push_back({next.state});
        our_turns.push_back(next.our_turn);
      }
      graph.nodes[node].links.push_back({move.move, number->second, move.turn});
    }
    if (!moves.empty()) continue;
    graph.nodes[node].outcome = Outcome::of(game.result(at.state).value(), 0);
    if (game.has_margin()) graph.nodes[node].margin = game.margin(at.state);
  }
  return graph;
}

}  // namespace

std::optional<PlayableGraph> playable_table(const AnyGame& game, const BestPlay& play,
                                            const State& root, std::size_t most_links,
                                            const Budget& budget) {
  auto graph = reachable_graph(game, {root}, false, most_links, budget, [](const auto&...) {});
  if (!graph) return graph;
  for (PlayableGraph::Node& node : graph->nodes) {
    const Verdict verdict = play.verdict(node.state);
    node.outcome = Outcome::of(verdict.at_least, play.plies(node.state, verdict).value_or(0));
    node.margin = verdict.margin.value_or(0);
  }
  return graph;
}

std::optional<PlayableGraph> playable_strategy(const AnyGame& game, const Strategy& strategy,
                                               std::size_t most_links, const Budget& budget) {
  const auto keep_ours = [&](const AndOrNode& at, std::vector<Successor>& moves) {
    if (!at.our_turn) return;
    const NamedMove ours = strategy.step(at.state).move;
    moves = {*std::ranges::find_if(moves, [&](const Successor& move) {
      return move.next == ours.next && move.turn == ours.turn;
    })};
  };
  auto graph = reachable_graph(game, strategy.root, true, most_links, budget, keep_ours);
  if (graph) graph->is_for_the_first_player = strategy.root.our_turn;
  return graph;
}

}  // namespace solve
