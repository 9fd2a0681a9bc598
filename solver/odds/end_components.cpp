// One side's bound is lowered at a time. That side may make any move. The other side makes only
// the moves that are best by its own upper bound, since it cannot be made to stay otherwise.
// Whichever moves those are, the result is a true bound.
#include "solver/odds/end_components.hpp"

namespace solve::odds {
namespace {

/// A move that costs a turn cannot be repeated for ever without lowering the bounds.
bool is_free(const Part& part, Entry move) { return !part.counts_turns() || !move.ends_turn(); }

/// The candidates, once for each of their two bounds, with vertices for their choices and outcomes.
class StayingGraph {
 public:
  StayingGraph(const Part& part, std::span<const Node> nodes, const Budget& budget)
      : part_(part), nodes_(nodes), budget_(budget), vertices_(2 * nodes.size()) {
    for (Node vertex = 0; vertex < 2 * nodes.size(); ++vertex) {
      if (vertex % 4096 == 0) budget.check();
      add_position(vertex);
    }
    do {
      components_ = strong_components(
          vertices_.size(), [&](Node vertex) { return std::span(vertices_[vertex].edges); },
          [](const Edge& edge) { return edge.target; }, budget);
    } while (drop_leaving_vertices());
  }

  /// For each node and side in turn, its new bound. Infinite outside the end components.
  std::vector<double> bounds() const {
    std::vector<double> best_exit(components_.count(), -infinity);
    for (Node vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (vertices_[vertex].actor != Actor::bounded_side) continue;
      double& best = best_exit[components_.number[vertex]];
      for (const Edge& edge : vertices_[vertex].edges) {
        if (!stays(vertex, edge)) best = std::max(best, edge.bound);
      }
    }
    std::vector<double> bounds(2 * nodes_.size(), infinity);
    for (Node vertex = 0; vertex < bounds.size(); ++vertex) {
      if (vertices_[vertex].edges.empty()) continue;
      bounds[vertex] = std::max(part_.endless()[vertex % 2], best_exit[components_.number[vertex]]);
    }
    return bounds;
  }

 private:
  enum class Actor : std::uint8_t { bounded_side, other_side, chance };
  struct Edge {
    Node target;
    double bound;
  };
  /// One that is in no end component has no edges.
  struct Vertex {
    Actor actor = Actor::chance;
    std::vector<Edge> edges;
  };

  static Actor chooser(int side) { return side == mover ? Actor::bounded_side : Actor::other_side; }
  static bool is_allowed(int side, Bounds option, Bounds best) {
    return side == mover || option[mover] == best[mover];
  }

  Node add(Vertex vertex) {
    vertices_.push_back(std::move(vertex));
    return vertices_.size() - 1;
  }
  Node vertex_after(Entry move, int side) const {
    const auto found = std::ranges::lower_bound(nodes_, move.target(), std::greater());
    if (!is_free(part_, move) || found == nodes_.end() || *found != move.target()) return no_node;
    return 2 * (found - nodes_.begin()) + part_.side_after(move, side);
  }
  Node add_outcome(Entries moves, int side) {
    const Bounds best = part_.of_outcome(moves);
    Vertex outcome{chooser(side), {}};
    for (const Entry move : moves) {
      const Bounds own = part_.of_move(move);
      if (is_allowed(side, own, best))
        outcome.edges.push_back({vertex_after(move, side), own[side]});
    }
    return add(std::move(outcome));
  }
  void add_position(Node vertex) {
    const Node node = nodes_[vertex / 2];
    const int side = static_cast<int>(vertex % 2);
    const Bounds best = part_.backed_up(part_.entries(node));
    Vertex position{chooser(side), {}};
    for (Entries rest = part_.entries(node); !rest.empty();) {
      Entries choice = take_choice(rest);
      const Bounds own = part_.of_choice(choice);
      if (!is_allowed(side, own, best)) continue;
      Vertex thrown;
      while (!choice.empty()) thrown.edges.push_back({add_outcome(take_outcome(choice), side), 0});
      position.edges.push_back({add(std::move(thrown)), own[side]});
    }
    vertices_[vertex] = std::move(position);
  }

  bool stays(Node vertex, const Edge& edge) const {
    return edge.target != no_node && !vertices_[edge.target].edges.empty() &&
           components_.number[edge.target] == components_.number[vertex];
  }
  /// Drops those at which play may have to leave their component. False if there are none.
  bool drop_leaving_vertices() {
    int passes = 0;
    for (bool has_dropped = true; std::exchange(has_dropped, false); ++passes) {
      budget_.check();
      for (Node vertex = vertices_.size(); vertex-- > 0;) {
        std::vector<Edge>& edges = vertices_[vertex].edges;
        const auto inside = [&](const Edge& edge) { return stays(vertex, edge); };
        const bool can_stay = vertices_[vertex].actor == Actor::chance
                                  ? std::ranges::all_of(edges, inside)
                                  : std::ranges::any_of(edges, inside);
        if (can_stay || edges.empty()) continue;
        edges.clear();
        has_dropped = true;
      }
    }
    return passes > 1;
  }

  const Part& part_;
  std::span<const Node> nodes_;
  const Budget& budget_;
  std::vector<Vertex> vertices_;
  Components components_;
};

}  // namespace

void Deflater::find_candidates(std::uint32_t component) {
  const std::span<const Node> nodes = part_.components().nodes(component);
  is_candidate_.resize(part_.node_count());
  for (const Node node : candidates_) is_candidate_[node] = false;
  candidates_.assign(nodes.begin(), nodes.end());
  for (const Node node : candidates_) is_candidate_[node] = true;
  const auto stays = [&](Entry move) {
    return is_free(part_, move) && is_candidate_[move.target()];
  };
  const auto must_leave = [&](Node node) {
    is_candidate_[node] = has_choice(part_.entries(node), stays, stays);
    return !is_candidate_[node];
  };
  while (std::erase_if(candidates_, must_leave) > 0) budget_.check();
  component_ = component;
}

bool Deflater::deflate(std::uint32_t component) {
  if (component_ != component) find_candidates(component);
  const std::vector<double> bounds = StayingGraph(part_, candidates_, budget_).bounds();
  bool has_lowered = false;
  for (std::size_t vertex = 0; vertex < bounds.size(); ++vertex) {
    double& bound = part_[candidates_[vertex / 2]][vertex % 2];
    has_lowered = has_lowered || bounds[vertex] < bound;
    bound = std::min(bound, bounds[vertex]);
  }
  return has_lowered;
}

}  // namespace solve::odds
