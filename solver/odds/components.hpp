// Strongly connected components, by Tarjan's method without recursion.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/base/budget.hpp"

namespace solve::odds {

using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;

/// No edge leads to a component with a higher number.
struct Components {
  std::uint32_t count() const { return starts.size() - 1; }
  /// By falling number.
  std::span<const Node> nodes(std::uint32_t component) const {
    return std::span(order).subspan(starts[component], starts[component + 1] - starts[component]);
  }

  /// By node.
  std::vector<std::uint32_t> number;
  std::vector<Node> order;
  std::vector<std::uint32_t> starts{0};
};

/// `edges_of(node)` gives a span, and `target_of(edge)` a node or no_node. Throws Stopped.
template <class EdgesOf, class TargetOf>
Components strong_components(Node size, EdgesOf edges_of, TargetOf target_of,
                             const Budget& budget) {
  struct Visit {
    Node node;
    std::uint32_t time;
    std::uint32_t next_edge;
  };
  constexpr std::uint32_t unseen = 0;
  constexpr std::uint32_t closed = UINT32_MAX;
  Components found{.number = std::vector<std::uint32_t>(size), .order = {}};
  found.order.reserve(size);
  // The earliest visit that each node is known to reach.
  std::vector<std::uint32_t> earliest(size, unseen);
  std::vector<Visit> path;
  std::vector<Node> open;
  std::uint32_t time = 0;
  const auto enter = [&](Node node) {
    if (++time % 65536 == 0) budget.check();
    earliest[node] = time;
    path.push_back({node, time, 0});
    open.push_back(node);
  };
  const auto close = [&](Node first) {
    for (Node node = no_node; node != first; open.pop_back()) {
      node = open.back();
      earliest[node] = closed;
      found.number[node] = found.count();
      found.order.push_back(node);
    }
    std::sort(found.order.begin() + found.starts.back(), found.order.end(), std::greater());
    found.starts.push_back(found.order.size());
  };
  for (Node root = 0; root < size; ++root) {
    if (earliest[root] == unseen) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const auto edges = edges_of(visit.node);
      Node unseen_target = no_node;
      // An edge to an unseen node is looked at again once that node has been visited.
      for (; visit.next_edge < edges.size(); ++visit.next_edge) {
        const Node target = target_of(edges[visit.next_edge]);
        if (target == no_node) continue;
        if (earliest[target] == unseen) {
          unseen_target = target;
          break;
        }
        earliest[visit.node] = std::min(earliest[visit.node], earliest[target]);
      }
      if (unseen_target != no_node) {
        enter(unseen_target);
        continue;
      }
      if (earliest[visit.node] == visit.time) close(visit.node);
      path.pop_back();
    }
  }
  return found;
}

}  // namespace solve::odds
