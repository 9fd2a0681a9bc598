#include "solver/odds/strategy.hpp"

#include <numeric>

#include "solver/base/parallel.hpp"

namespace solve::odds {
namespace {

/// As MarkBest. `bound_of(choice)` must not be above `bound`.
template <class BoundOf>
void mark_keeping(const BoundsList& list, Entries rest, double bound, BoundOf bound_of,
                  std::vector<bool>& marks) {
  marks.clear();
  while (!rest.empty()) {
    Entries choice = take_choice(rest);
    const bool keeps_bound = bound_of(choice)[opponent] <= bound;
    while (!choice.empty()) {
      const Entries moves = take_outcome(choice);
      const double best = list.of_outcome(moves)[opponent];
      marks.push_back(keeps_bound);
      for (const Entry move : moves) marks.push_back(list.of_move(move)[opponent] == best);
    }
  }
}

void mark_best(const BoundsList& list, Node node, Entries entries, std::vector<bool>& marks) {
  mark_keeping(
      list, entries, list[node][opponent], [&](Entries choice) { return list.of_choice(choice); },
      marks);
}

struct Picked {
  Decision decision;
  bool may_come_nearer = false;
  bool has_tie = false;
};

/// Among the marked choices and moves, the first that `is_nearer`, or else the first.
template <class IsNearer>
Picked pick_marked(Entries entries, const std::vector<bool>& marks, IsNearer is_nearer) {
  const auto is_marked = [&](const Entry& entry) -> bool { return marks[&entry - entries.data()]; };
  const auto order = [&](const Entry& move) {
    return std::pair(!is_marked(move), !is_nearer(move));
  };
  Picked picked;
  bool has_picked = false;
  Entries rest = entries;
  for (std::size_t number = 0; !rest.empty(); ++number) {
    Entries choice = take_choice(rest);
    const bool keeps_bound = is_marked(choice[0]);
    bool may_come_nearer = false;
    bool has_tie = has_picked;
    while (!choice.empty()) {
      const Entries moves = take_outcome(choice);
      const auto best = std::ranges::min_element(moves, {}, order);
      may_come_nearer = may_come_nearer || is_nearer(*best);
      has_tie = has_tie || std::ranges::count_if(moves, is_marked) > 1;
      picked.decision.best_moves.push_back(best - moves.begin());
    }
    if (!keeps_bound) continue;
    picked.has_tie = picked.has_tie || has_tie;
    if (std::exchange(has_picked, true) && (picked.may_come_nearer || !may_come_nearer)) continue;
    picked.decision.choice = number;
    picked.may_come_nearer = may_come_nearer;
  }
  return picked;
}

/// The backup of a position that is strictly above the true one.
Bounds strict_backup(const BoundsList& list, Entries rest) {
  Bounds best{-infinity, infinity};
  while (!rest.empty()) {
    const Bounds own = list.above_choice(take_choice(rest));
    best = {std::max(best[mover], own[mover]), std::min(best[opponent], own[opponent])};
  }
  return best;
}

bool allows_endless_play(const BoundsList& list, Node node, int side) {
  // A score needs an end, even where that is no better than the worst.
  return !(side == opponent && list.is_for_score()) && list[node][side] >= list.endless()[side];
}

/// A move that costs a turn cannot be repeated for ever within a finite bound.
bool leads_below(const BoundsList& list, std::span<const Ranks> ranks, Entry move, int side,
                 std::uint32_t rank) {
  return (list.counts_turns() && move.ends_turn()) ||
         ranks[move.target()][list.side_after(move, side)] < rank;
}

}  // namespace

std::optional<Node> rank_part(const Part& part, const MarkBest& mark_best, std::span<Ranks> ranks,
                              std::uint32_t& latest, const Budget& budget) {
  std::vector<bool> marks;
  std::uint64_t steps = 0;
  const auto gets_rank = [&](std::pair<Node, int> bound) {
    const Node node = bound.first;
    const int side = bound.second;
    if (++steps % 16384 == 0) budget.check();
    const auto is_ranked = [&](Entry move) {
      return leads_below(part, ranks, move, side, unranked);
    };
    if (side == mover) {
      // Whatever the mover does, it must have a chance to reach a rank.
      const auto stalls = std::not_fn(is_ranked);
      if (has_choice(part.entries(node), stalls, stalls)) return false;
    } else {
      mark_best(node, marks);
      if (!pick_marked(part.entries(node), marks, is_ranked).may_come_nearer) return false;
    }
    ranks[node][side] = ++latest;
    return true;
  };
  std::optional<Node> stalled;
  std::vector<std::pair<Node, int>> waiting;
  for (std::uint32_t component = 0; component < part.components().count(); ++component) {
    waiting.clear();
    for (const Node node : part.components().nodes(component)) {
      for (const int side : {mover, opponent}) {
        if (ranks[node][side] == unranked) waiting.emplace_back(node, side);
      }
    }
    while (std::erase_if(waiting, gets_rank) > 0) continue;
    if (!waiting.empty() && !stalled) stalled = waiting.front().first;
  }
  return stalled;
}

Decision OddsStrategy::decide(Node node, Entries entries) {
  const auto never = [](Entry /*move*/) { return false; };
  const double bound = table_[node][opponent];
  if (strict_backup(table_, entries)[opponent] <= bound) {
    mark_keeping(
        table_, entries, bound, [&](Entries choice) { return table_.above_choice(choice); },
        marks_);
    return pick_marked(entries, marks_, never).decision;
  }
  mark_best(table_, node, entries, marks_);
  Picked first = pick_marked(entries, marks_, never);
  if (!first.has_tie || allows_endless_play(table_, node, opponent))
    return std::move(first.decision);
  if (!is_ranked_) rank_all(false);
  const std::span<const Ranks> ranks = ranks_.as<const Ranks>();
  const auto is_nearer = [&](Entry move) {
    return leads_below(table_, ranks, move, opponent, ranks[node][opponent]);
  };
  return pick_marked(entries, marks_, is_nearer).decision;
}

std::optional<Node> OddsStrategy::start_ranks(bool is_a_check) {
  ranks_ = Buffer(table_.node_count() * sizeof(Ranks));
  const std::span ranks = ranks_.as<Ranks>();
  constexpr std::uint64_t grain = 16 * OddsTable::Reader::batch;
  std::vector<Node> unproved((table_.size() + grain - 1) / grain, no_node);
  std::atomic<std::uint64_t> done = 0;
  parallel_ranges(table_.size(), grain, [&](std::uint64_t begin, std::uint64_t end) {
    budget_.check();
    budget_.report("checking the odds", done += end - begin, table_.size());
    OddsTable::Reader reader;
    std::vector<Node> nodes;
    for (Node first = begin; first < end; first += nodes.size()) {
      nodes.resize(std::min<std::size_t>(OddsTable::Reader::batch, end - first));
      std::iota(nodes.begin(), nodes.end(), first);
      table_.read(nodes, reader, is_a_check);
      for (const Entry entry : reader.entries) prefetch_memory(&table_[entry.target_or_zero()]);
      const Entry* head = reader.entries.data();
      for (const Node node : nodes) {
        const Entries entries = entries_after(head);
        head += 1 + entries.size();
        const Bounds& own = table_[node];
        const Bounds strict = strict_backup(table_, entries);
        for (const int side : {mover, opponent}) {
          if (strict[side] <= own[side]) continue;
          if (table_.backed_up(entries)[side] > own[side]) unproved[begin / grain] = node;
          const bool is_free = table_.is_finished(node) || allows_endless_play(table_, node, side);
          if (!is_free) ranks[node][side] = unranked;
        }
      }
    }
  });
  const auto found = std::ranges::find_if(unproved, [](Node node) { return node != no_node; });
  return found == unproved.end() ? std::nullopt : std::optional(*found);
}

std::optional<Node> OddsStrategy::rank_all(bool is_a_check) {
  std::optional<Node> unproved = start_ranks(is_a_check);
  const std::span ranks = ranks_.as<Ranks>();
  // Bounds that say "hopeless" can follow from each other and still be false.
  const auto is_in_doubt = [&](Node node) {
    return is_a_check && table_.is_hopeless(node) && !table_.is_finished(node);
  };
  const auto is_done = [&](Node node) { return ranks[node] == Ranks{} && !is_in_doubt(node); };
  const Budget budget = budget_.without(ranks_.size());
  std::uint32_t latest = 0;
  for (PartFinder finder(table_, is_done, part_size_, budget); finder.left() > 0;) {
    const Part part = finder.next();
    std::vector<Ranks> own(part.node_count());
    for (Node node = 0; node < own.size(); ++node) own[node] = ranks[part.node_in_table(node)];
    const auto mark = [&](Node node, std::vector<bool>& marks) {
      mark_best(part, node, part.entries(node), marks);
    };
    std::optional<Node> wrong = rank_part(part, mark, own, latest, budget);
    for (Node node = 0; node < part.size(); ++node) ranks[part.node_in_table(node)] = own[node];
    if (is_a_check && part.counts_turns()) {
      const std::vector<bool> is_unsure = unsure_to_end(part, budget);
      for (Node node = 0; node < part.size(); ++node) {
        if (part.is_hopeless(node) && !is_unsure[node]) wrong = node;
      }
    }
    if (wrong && !unproved) unproved = part.node_in_table(*wrong);
  }
  is_ranked_ = true;
  return unproved;
}

}  // namespace solve::odds
