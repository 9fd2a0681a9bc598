#include "solver/odds/strategy.hpp"

namespace solve::odds {

Guarantee guarantee_of(const OddsTable& table) {
  const auto mark_best = [&table](Node node, std::vector<bool>& marks) {
    marks.clear();
    for (Entries rest = table.graph().entries(node); !rest.empty();) {
      Entries choice = take_choice(rest);
      const bool keeps_bound = table.of_choice(choice)[opponent] <= table[node][opponent];
      while (!choice.empty()) {
        const Entries moves = take_outcome(choice);
        const double best = table.of_outcome(moves)[opponent];
        marks.push_back(keeps_bound);
        for (const Entry move : moves) marks.push_back(table.of_move(move)[opponent] == best);
      }
    }
  };
  const auto allows_endless_play = [&table](Node node, int side) {
    return table[node][side] >= table.endless()[side];
  };
  return {mark_best, allows_endless_play};
}

OddsStrategy::OddsStrategy(const OddsTable& table, Guarantee guarantee, Budget budget)
    : table_(table),
      graph_(table.graph()),
      guarantee_(std::move(guarantee)),
      budget_(std::move(budget)),
      ranks_(graph_.size()),
      is_ranked_(graph_.components().count()) {}

std::uint32_t OddsStrategy::rank_after(Node node, Entry move, int side) const {
  const std::vector<std::uint32_t>& component = graph_.components().number;
  if (component[move.target()] != component[node]) return 0;
  return ranks_[move.target()][table_.side_after(move, side)];
}

/// Whether the mover, whatever it does, may reach a position that has a rank.
bool OddsStrategy::must_come_nearer(Node node) const {
  const auto stalls = [&](Entry move) { return rank_after(node, move, mover) == unranked; };
  return !has_choice(graph_.entries(node), stalls, stalls);
}

std::pair<Decision, std::uint32_t> OddsStrategy::nearest(Node node) {
  guarantee_.mark_best(node, marks_);
  const Entries entries = graph_.entries(node);
  const auto is_marked = [&](const Entry& entry) -> bool {
    return marks_[&entry - entries.data()];
  };
  const auto order = [&](const Entry& move) {
    return std::pair(!is_marked(move), rank_after(node, move, opponent));
  };
  Decision decision;
  std::optional<std::uint32_t> least;
  Entries rest = entries;
  for (std::size_t number = 0; !rest.empty(); ++number) {
    Entries choice = take_choice(rest);
    const bool keeps_bound = is_marked(choice[0]);
    std::uint32_t rank = unranked;
    decltype(decision.moves) taken;
    while (!choice.empty()) {
      const std::uint32_t weight = choice[0].weight();
      const Entries moves = take_outcome(choice);
      const auto best = std::ranges::min_element(moves, {}, order);
      rank = std::min(rank, rank_after(node, *best, opponent));
      taken.emplace_back(weight, *best);
      decision.best_moves.push_back(best - moves.begin());
    }
    if (!keeps_bound || (least && rank >= *least)) continue;
    least = rank;
    decision.choice = number;
    decision.moves = std::move(taken);
  }
  return {std::move(decision), least.value_or(unranked)};
}

void OddsStrategy::rank(std::uint32_t component) {
  if (is_ranked_[component] || !graph_.has_cycle(component)) return;
  std::vector<std::pair<Node, int>> waiting;
  for (const Node node : graph_.components().nodes(component)) {
    for (const int side : {mover, opponent}) {
      // A score needs an end, even where that is no better than the worst.
      const bool must_end = side == opponent && table_.is_for_score();
      ranks_[node][side] = !must_end && guarantee_.allows_endless_play(node, side) ? 0 : unranked;
      if (ranks_[node][side] == unranked) waiting.emplace_back(node, side);
    }
  }
  std::uint32_t latest = 0;
  const auto gets_rank = [&](std::pair<Node, int> bound) {
    const auto [node, side] = bound;
    if (++steps_ % 16384 == 0) budget_.check();
    if (side == mover ? !must_come_nearer(node) : nearest(node).second == unranked) return false;
    ranks_[node][side] = ++latest;
    return true;
  };
  while (std::erase_if(waiting, gets_rank) > 0) continue;
  is_ranked_[component] = true;
}

Decision OddsStrategy::decide(Node node) {
  rank(graph_.components().number[node]);
  return nearest(node).first;
}

std::optional<Node> OddsStrategy::stalled_position() {
  for (const Node node : graph_.components().order) {
    rank(graph_.components().number[node]);
    if (ranks_[node][mover] == unranked || ranks_[node][opponent] == unranked) return node;
  }
  return std::nullopt;
}

std::optional<Node> unproved_position(const OddsTable& table, const Budget& budget) {
  for (Node node = 0; node < table.graph().size(); ++node) {
    if (node % 65536 == 0) budget.check();
    const Bounds step = table.backed_up(node);
    const bool follows = step[0] <= table[node][0] && step[1] <= table[node][1];
    if (!follows) return node;
  }
  return OddsStrategy(table, budget).stalled_position();
}

}  // namespace solve::odds
