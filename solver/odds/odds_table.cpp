#include "solver/odds/odds_table.hpp"

#include <fmt/format.h>

namespace solve::odds {

Interval widest_interval(Goal goal) {
  if (goal == Goal::win) return {0, 1};
  return {goal == Goal::fewest_turns ? 0 : -infinity, infinity};
}

// Subtracting from zero never gives -0, which would be printed with its sign.
Interval interval_of(Bounds bounds, Goal goal) {
  if (goal == Goal::win) {
    return {0 - plus_rounded_up(bounds[opponent], -1) / 2, plus_rounded_up(bounds[mover], 1) / 2};
  }
  if (goal == Goal::highest_score) return {0 - bounds[opponent], 0 + bounds[mover]};
  return {0 - bounds[mover], 0 + bounds[opponent]};
}

OddsTable::OddsTable(const ChanceGame& game, const State& root, const Budget& budget)
    : graph_(game, root, budget), goal_(game.traits().goal) {
  Bounds widest = goal_ == Goal::win ? Bounds{1, 1} : Bounds{0, infinity};
  if (is_for_score()) {
    widest = {-infinity, -infinity};
    for (Node node = 0; node < graph_.size(); ++node) {
      if (!graph_.is_finished(node)) continue;
      const Bounds end = backed_up(node);
      widest = {std::max(widest[0], end[0]), std::max(widest[1], end[1])};
    }
    largest_payoff_ = std::max({largest_payoff_, widest[0], widest[1]});
  }
  if (game.traits().is_for_one) endless_ = {-widest[opponent], widest[opponent]};
  bounds_.assign(graph_.size(), widest);
  for (Node node = 0; node < graph_.size(); ++node) {
    if (graph_.is_finished(node)) bounds_[node] = backed_up(node);
  }
  if (goal_ == Goal::win) return;
  const std::vector<bool> is_unsure = unsure_to_end(budget);
  for (const Node node : graph_.components().order) {
    if (!is_unsure[node]) continue;
    if (is_for_score()) {
      throw InputError(
          fmt::format("the game can never end from the position \"{}\", so it has no score there",
                      game.format(graph_.position(node))));
    }
    bounds_[node] = {-infinity, infinity};
  }
}

// A node is sure to end if it can come nearer to an end without any risk of reaching an unsure
// node. Each node that is found to be unsure may make others so.
std::vector<bool> OddsTable::unsure_to_end(const Budget& budget) const {
  std::vector<bool> is_unsure(graph_.size());
  std::vector<bool> can_end(graph_.size());
  const auto is_safe = [&](Entry move) { return !is_unsure[move.target()]; };
  const auto is_nearer = [&](Entry move) -> bool { return can_end[move.target()]; };
  std::uint64_t steps = 0;
  const auto find_ways = [&](std::span<const Node> nodes) {
    bool has_found = false;
    for (const Node node : nodes) {
      if (++steps % 65536 == 0) budget.check();
      if (can_end[node] || is_unsure[node]) continue;
      can_end[node] = graph_.is_finished(node)
                          ? !is_hopeless(node)
                          : has_choice(graph_.entries(node), is_safe, is_nearer);
      has_found = has_found || can_end[node];
    }
    return has_found;
  };
  for (std::uint32_t component = 0; component < graph_.components().count(); ++component) {
    const std::span<const Node> nodes = graph_.components().nodes(component);
    for (bool has_dropped = true; std::exchange(has_dropped, false);) {
      for (const Node node : nodes) can_end[node] = false;
      while (find_ways(nodes)) continue;
      for (const Node node : nodes) {
        if (!can_end[node] && !is_unsure[node]) is_unsure[node] = has_dropped = true;
      }
    }
  }
  return is_unsure;
}

}  // namespace solve::odds
