#include "games/rambots/analysis/reply_search.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "solver/base/parallel.hpp"

namespace solve::rambots {
namespace {

constexpr std::size_t most_options = piece_kinds * headings.size();

/// Work is shared out by branch: one for each first action, and a last one for the empty program.
std::size_t branch_count(const Choices& choices) {
  return 1 + (choices.longest() > 0 ? choices.options(0).size() : 0);
}

/// Calls visitor.take(rated) for each program of one branch. Before it extends a program it asks
/// visitor.wants(rated), with the most that any extension could get as the total and standing.
template <Aggregate aggregate, class Visitor>
class Walk {
 public:
  Walk(const Choices& choices, std::span<const WeightedGraph> rivals, const ReplyGraph* tie_break,
       Visitor& visitor, const Budget& budget)
      : choices_(choices), tie_break_(tie_break), visitor_(visitor), budget_(budget) {
    for (int slot = 0; slot < choices.longest(); ++slot) options_[slot] = choices.options(slot);
    for (const WeightedGraph& rival : rivals) enter(0, {rival.graph, rival.weight, 0});
    if (tie_break != nullptr) enter_tie_break(0, 0);
  }

  void run(std::size_t branch) {
    if (branch == options_[0].size()) return stop();
    go_on(choices_.free_pieces(), branch, branch + 1);
  }

 private:
  static constexpr std::int64_t neutral =
      aggregate == Aggregate::minimum ? std::numeric_limits<std::int64_t>::max() : 0;

  struct Place {
    const ReplyGraph* graph;
    std::int64_t weight;
    std::uint32_t node;
  };

  /// Where the current program's first actions have led in each graph.
  struct Level {
    std::vector<Place> undecided;
    /// The aggregate of the scores that no further action can change.
    std::int64_t decided = neutral;
    std::int64_t bound = neutral;
    /// The node of the tie-break graph, whose edges matter only while its bounds differ.
    std::uint32_t tie_id = 0;
    ReplyGraph::Node tie{};
  };

  static void mix(std::int64_t& total, std::int64_t weight, std::int64_t score) {
    total = aggregate == Aggregate::minimum ? std::min(total, score) : total + weight * score;
  }

  void enter(int depth, const Place& place) {
    Level& level = levels_[depth];
    const ReplyGraph::Node& node = place.graph->node(depth, place.node);
    mix(level.bound, place.weight, node.most);
    if (node.least == node.most) return mix(level.decided, place.weight, node.most);
    level.undecided.push_back(place);
  }

  void enter_tie_break(int depth, std::uint32_t id) {
    levels_[depth].tie_id = id;
    levels_[depth].tie = tie_break_->node(depth, id);
  }

  void stop() {
    const int depth = program_.length;
    if (depth < choices_.shortest()) return;
    std::int64_t total = levels_[depth].decided;
    for (const Place& place : levels_[depth].undecided) {
      mix(total, place.weight, place.graph->node(depth, place.node).stop);
    }
    visitor_.take({program_, total, levels_[depth].tie.stop});
  }

  void go_on(Pool left, std::size_t first, std::size_t end) {
    const int depth = program_.length;
    if (depth + 1 == choices_.longest()) return finish(left, first, end);
    if (depth < 3) budget_.check();
    const Level& level = levels_[depth];
    Level& next = levels_[depth + 1];
    for (std::size_t i = first; i < end; ++i) {
      const auto [action, draws] = options_[depth][i];
      if (draws && left.count(action.piece) == 0) continue;
      next.undecided.clear();
      next.decided = next.bound = level.decided;
      for (const Place& place : level.undecided) {
        enter(depth + 1, {place.graph, place.weight, place.graph->edges(depth, place.node)[i]});
      }
      next.tie = level.tie;
      if (level.tie.least != level.tie.most) {
        enter_tie_break(depth + 1, tie_break_->edges(depth, level.tie_id)[i]);
      }
      program_.push(action);
      if (visitor_.wants({program_, next.bound, next.tie.most})) {
        stop();
        go_on(draws ? left - Pool(action.piece) : left, 0, options_[depth + 1].size());
      }
      program_.pop();
    }
  }

  void finish(Pool left, std::size_t first, std::size_t end) {
    const int depth = program_.length;
    std::array<std::int64_t, most_options> totals;
    std::fill(totals.begin() + first, totals.begin() + end, levels_[depth].decided);
    for (const Place& place : levels_[depth].undecided) {
      const std::int8_t* scores = place.graph->last_scores(place.node);
      for (std::size_t i = first; i < end; ++i) mix(totals[i], place.weight, scores[i]);
    }
    const ReplyGraph::Node& tie = levels_[depth].tie;
    const std::int8_t* standings =
        tie.least == tie.most ? nullptr : tie_break_->last_scores(levels_[depth].tie_id);
    program_.push({});
    for (std::size_t i = first; i < end; ++i) {
      const auto [action, draws] = options_[depth][i];
      if (draws && left.count(action.piece) == 0) continue;
      program_.actions[depth] = action;
      visitor_.take({program_, totals[i], standings == nullptr ? tie.most : standings[i]});
    }
    program_.pop();
  }

  const Choices& choices_;
  const ReplyGraph* tie_break_;
  Visitor& visitor_;
  const Budget& budget_;
  std::array<std::vector<Choices::Option>, max_actions> options_;
  std::array<Level, max_actions> levels_;
  Program program_;
};

template <class Take>
void walk_all(const Choices& choices, std::span<const WeightedGraph> rivals, std::size_t branch,
              const Budget& budget, Take take, const ReplyGraph* tie_break = nullptr) {
  struct Everything {
    Take take;
    bool wants(const ScoredProgram& /*at_best*/) const { return true; }
  } visitor{take};
  Walk<Aggregate::weighted_sum, Everything>(choices, rivals, tie_break, visitor, budget)
      .run(branch);
}

/// The search of one branch. All branches share `floor`, the least total that can still be among
/// the best.
struct BranchSearch {
  TopPrograms top;
  std::atomic<std::int64_t>& floor;
  int shortest;

  bool wants(const ScoredProgram& at_best) const {
    if (at_best.total < floor.load(std::memory_order_relaxed)) return false;
    if (!top.is_full()) return true;
    const ScoredProgram& last = top.leaders().back();
    if (at_best.total != last.total) return at_best.total > last.total;
    if (at_best.standing != last.standing) return at_best.standing > last.standing;
    // The walk meets programs of one length in their order, so only a shorter one wins a tie.
    return std::max<int>(at_best.program.length, shortest) < last.program.length;
  }

  void take(const ScoredProgram& entry) {
    std::int64_t known = floor.load(std::memory_order_relaxed);
    if (entry.total < known) return;
    top.offer(entry);
    if (!top.is_full()) return;
    const std::int64_t last = top.leaders().back().total;
    while (known < last && !floor.compare_exchange_weak(known, last)) continue;
  }
};

std::vector<ScoredProgram> merged(const std::vector<TopPrograms>& parts, TopPrograms whole) {
  for (const TopPrograms& part : parts) {
    for (const ScoredProgram& entry : part.leaders()) whole.offer(entry);
  }
  return whole.leaders();
}

}  // namespace

TopPrograms TopPrograms::of_distinct_totals(std::size_t places, std::int64_t least) {
  TopPrograms top(places);
  top.distinct_totals_ = true;
  top.least_ = least;
  return top;
}

void TopPrograms::insert(const ScoredProgram& entry) {
  if (distinct_totals_) {
    const auto same = std::ranges::find(leaders_, entry.total, &ScoredProgram::total);
    if (same != leaders_.end()) {
      *same = std::min(*same, entry);
      return;
    }
  }
  leaders_.insert(std::upper_bound(leaders_.begin(), leaders_.end(), entry), entry);
  if (leaders_.size() > places_) leaders_.pop_back();
}

std::vector<ScoredProgram> best_replies(const Choices& choices,
                                        std::span<const WeightedGraph> rivals, Aggregate aggregate,
                                        TopPrograms top, const Budget& budget,
                                        const ReplyGraph* tie_break) {
  std::vector<TopPrograms> parts(branch_count(choices), top);
  std::atomic<std::int64_t> floor = top.least();
  parallel_each(parts.size(), [&](std::uint64_t branch) {
    BranchSearch search{top, floor, choices.shortest()};
    if (aggregate == Aggregate::minimum) {
      Walk<Aggregate::minimum, BranchSearch>(choices, rivals, tie_break, search, budget)
          .run(branch);
    } else {
      Walk<Aggregate::weighted_sum, BranchSearch>(choices, rivals, tie_break, search, budget)
          .run(branch);
    }
    parts[branch] = std::move(search.top);
  });
  return merged(parts, std::move(top));
}

std::map<int, std::uint64_t> score_counts(const Choices& choices, const ReplyGraph& graph,
                                          const Budget& budget) {
  const WeightedGraph rival{&graph};
  std::vector<std::array<std::uint64_t, 2 * max_goals + 1>> parts(branch_count(choices));
  parallel_each(parts.size(), [&](std::uint64_t branch) {
    walk_all(
        choices, {&rival, 1}, branch, budget,
        [&part = parts[branch]](const ScoredProgram& entry) { ++part[entry.total + max_goals]; });
  });
  std::map<int, std::uint64_t> counts;
  for (const auto& part : parts) {
    for (int score = -max_goals; score <= max_goals; ++score) {
      if (part[score + max_goals] > 0) counts[score] += part[score + max_goals];
    }
  }
  return counts;
}

Totals::Totals(const Choices& choices) : choices_(choices), sums_(branch_count(choices)) {}

void Totals::add(std::span<const WeightedGraph> rivals, const Budget& budget) {
  parallel_each(sums_.size(), [&](std::uint64_t branch) {
    std::vector<std::int32_t>& sums = sums_[branch];
    std::size_t next = 0;
    walk_all(choices_, rivals, branch, budget, [&](const ScoredProgram& entry) {
      if (next == sums.size()) sums.push_back(0);
      sums[next++] += static_cast<std::int32_t>(entry.total);
    });
    sums.shrink_to_fit();
  });
}

std::vector<ScoredProgram> Totals::best(std::size_t places, const ReplyGraph& tie_break,
                                        const Budget& budget) const {
  std::vector<TopPrograms> parts(sums_.size(), TopPrograms(places));
  parallel_each(sums_.size(), [&](std::uint64_t branch) {
    std::size_t next = 0;
    const auto offer = [&](const ScoredProgram& entry) {
      parts[branch].offer({entry.program, sums_[branch][next++], entry.standing});
    };
    walk_all(choices_, {}, branch, budget, offer, &tie_break);
  });
  return merged(parts, TopPrograms(places));
}

}  // namespace solve::rambots
