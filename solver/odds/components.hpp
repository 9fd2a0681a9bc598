// Strongly connected components, by Tarjan's method without recursion.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/odds/entries.hpp"

namespace solve::odds {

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

/// `edges_of(node)` gives a span, and `target_of(edge)` a node, or any higher number for an edge
/// that does not count. Throws Stopped.
template <class EdgesOf, class TargetOf>
Components strong_components(Node size, EdgesOf edges_of, TargetOf target_of,
                             const Budget& budget) {
  struct Visit {
    Node node;
    std::uint32_t time;
    std::uint32_t earliest;
    std::uint32_t next_edge;
  };
  constexpr std::uint32_t unseen = 0;
  // The time of each node's visit. Once its component is closed, the complement of that number,
  // which is later than any time. One more place stands for all edges that do not count.
  const Buffer memory((size + std::size_t{1}) * sizeof(std::uint32_t));
  const std::span times = memory.as<std::uint32_t>();
  times[size] = UINT32_MAX;
  Components found;
  std::vector<Visit> path;
  std::vector<Node> open;
  std::uint32_t time = 0;
  const auto enter = [&](Node node) {
    if (++time % 65536 == 0) budget.check();
    times[node] = time;
    path.push_back({node, time, time, 0});
    open.push_back(node);
    for (const auto& edge : edges_of(node))
      prefetch_memory(&times[std::min(target_of(edge), size)]);
  };
  const auto close = [&](Node first) {
    std::uint32_t end = found.starts.back();
    for (Node node = no_node; node != first; open.pop_back(), ++end) {
      node = open.back();
      times[node] = ~found.count();
    }
    found.starts.push_back(end);
  };
  for (Node root = 0; root < size; ++root) {
    if (times[root] == unseen) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const auto edges = edges_of(visit.node);
      Node unseen_target = no_node;
      while (visit.next_edge < edges.size()) {
        const Node target = std::min(target_of(edges[visit.next_edge++]), size);
        if (times[target] == unseen) {
          unseen_target = target;
          break;
        }
        visit.earliest = std::min(visit.earliest, times[target]);
      }
      if (unseen_target != no_node) {
        enter(unseen_target);
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (done.earliest == done.time) {
        close(done.node);
      } else {
        path.back().earliest = std::min(path.back().earliest, done.earliest);
      }
    }
  }
  found.number.resize(size);
  found.order.resize(size);
  std::vector<std::uint32_t> next = found.starts;
  for (Node node = size; node-- > 0;) found.order[next[found.number[node] = ~times[node]]++] = node;
  return found;
}

}  // namespace solve::odds
