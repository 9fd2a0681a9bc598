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

/// Calls visitor.take(program, total) for each program of one branch, and skips those that start
/// with `prefix` if !visitor.wants(prefix, bound).
template <Blend blend, class Visitor>
class Walk {
 public:
  Walk(const Choices& choices, std::span<const Threat> threats, Visitor& visitor,
       const Budget& budget)
      : choices_(choices), visitor_(visitor), budget_(budget) {
    for (int slot = 0; slot < choices.longest(); ++slot) options_[slot] = choices.options(slot);
    for (const Threat& threat : threats) enter(0, {threat.graph, threat.weight, 0});
  }

  void run(std::size_t branch) {
    if (branch == options_[0].size()) return stop();
    go_on(choices_.free_pieces(), branch, branch + 1);
  }

 private:
  static constexpr std::int64_t neutral =
      blend == Blend::minimum ? std::numeric_limits<std::int64_t>::max() : 0;

  struct Place {
    const ReplyGraph* graph;
    std::int64_t weight;
    std::uint32_t node;
  };

  /// Where the current program's first actions have led in each graph.
  struct Level {
    std::vector<Place> undecided;
    /// The blend of the scores that no further action can change.
    std::int64_t decided = neutral;
    std::int64_t bound = neutral;
  };

  static void mix(std::int64_t& total, std::int64_t weight, std::int64_t score) {
    total = blend == Blend::minimum ? std::min(total, score) : total + weight * score;
  }

  void enter(int depth, const Place& place) {
    Level& level = levels_[depth];
    const ReplyGraph::Node& node = place.graph->node(depth, place.node);
    mix(level.bound, place.weight, node.most);
    if (node.least == node.most) return mix(level.decided, place.weight, node.most);
    level.undecided.push_back(place);
  }

  void stop() {
    const int depth = program_.length;
    if (depth < choices_.shortest()) return;
    std::int64_t total = levels_[depth].decided;
    for (const Place& place : levels_[depth].undecided) {
      mix(total, place.weight, place.graph->node(depth, place.node).stop);
    }
    visitor_.take(program_, total);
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
      program_.push(action);
      if (visitor_.wants(program_, next.bound)) {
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
    program_.push({});
    for (std::size_t i = first; i < end; ++i) {
      const auto [action, draws] = options_[depth][i];
      if (draws && left.count(action.piece) == 0) continue;
      program_.actions[depth] = action;
      visitor_.take(program_, totals[i]);
    }
    program_.pop();
  }

  const Choices& choices_;
  Visitor& visitor_;
  const Budget& budget_;
  std::array<std::vector<Choices::Option>, max_actions> options_;
  std::array<Level, max_actions> levels_;
  Program program_;
};

template <class Take>
void walk_all(const Choices& choices, std::span<const Threat> threats, std::size_t branch,
              const Budget& budget, Take take) {
  struct Everything {
    Take take;
    bool wants(const Program& /*prefix*/, std::int64_t /*bound*/) const { return true; }
  } visitor{take};
  Walk<Blend::weighted_sum, Everything>(choices, threats, visitor, budget).run(branch);
}

/// One branch's podium. All branches share the total that a program needs to stand a chance.
struct Contest {
  Podium podium;
  std::atomic<std::int64_t>& floor;
  int shortest;

  bool wants(const Program& prefix, std::int64_t bound) const {
    if (bound < floor.load(std::memory_order_relaxed)) return false;
    if (!podium.is_full()) return true;
    // The walk meets programs of one length in their order, so only a shorter one wins a tie.
    const Ranked& last = podium.ranking().back();
    return bound > last.total || std::max<int>(prefix.length, shortest) < last.program.length;
  }

  void take(const Program& program, std::int64_t total) {
    std::int64_t known = floor.load(std::memory_order_relaxed);
    if (total < known) return;
    podium.offer({program, total});
    if (!podium.is_full()) return;
    const std::int64_t last = podium.ranking().back().total;
    while (known < last && !floor.compare_exchange_weak(known, last)) continue;
  }
};

std::vector<Ranked> merged(const std::vector<Podium>& parts, Podium whole) {
  for (const Podium& part : parts) {
    for (const Ranked& entry : part.ranking()) whole.offer(entry);
  }
  return whole.ranking();
}

}  // namespace

Podium Podium::of_distinct_totals(std::size_t places, std::int64_t least) {
  Podium podium(places);
  podium.distinct_totals_ = true;
  podium.least_ = least;
  return podium;
}

void Podium::insert(const Ranked& entry) {
  if (distinct_totals_) {
    const auto same = std::ranges::find(ranking_, entry.total, &Ranked::total);
    if (same != ranking_.end()) {
      *same = std::min(*same, entry);
      return;
    }
  }
  ranking_.insert(std::upper_bound(ranking_.begin(), ranking_.end(), entry), entry);
  if (ranking_.size() > places_) ranking_.pop_back();
}

std::vector<Ranked> best_replies(const Choices& choices, std::span<const Threat> threats,
                                 Blend blend, Podium podium, const Budget& budget) {
  std::vector<Podium> parts(branch_count(choices), podium);
  std::atomic<std::int64_t> floor = podium.least();
  parallel_each(parts.size(), [&](std::uint64_t branch) {
    Contest contest{podium, floor, choices.shortest()};
    if (blend == Blend::minimum) {
      Walk<Blend::minimum, Contest>(choices, threats, contest, budget).run(branch);
    } else {
      Walk<Blend::weighted_sum, Contest>(choices, threats, contest, budget).run(branch);
    }
    parts[branch] = std::move(contest.podium);
  });
  return merged(parts, std::move(podium));
}

std::map<int, std::uint64_t> score_counts(const Choices& choices, const ReplyGraph& graph,
                                          const Budget& budget) {
  const Threat threat{&graph};
  std::vector<std::array<std::uint64_t, 2 * max_goals + 1>> parts(branch_count(choices));
  parallel_each(parts.size(), [&](std::uint64_t branch) {
    walk_all(choices, {&threat, 1}, branch, budget,
             [&part = parts[branch]](const Program& /*program*/, std::int64_t score) {
               ++part[score + max_goals];
             });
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

void Totals::add(std::span<const Threat> threats, const Budget& budget) {
  parallel_each(sums_.size(), [&](std::uint64_t branch) {
    std::vector<std::int32_t>& sums = sums_[branch];
    std::size_t next = 0;
    walk_all(choices_, threats, branch, budget,
             [&](const Program& /*program*/, std::int64_t total) {
               if (next == sums.size()) sums.push_back(0);
               sums[next++] += static_cast<std::int32_t>(total);
             });
    sums.shrink_to_fit();
  });
}

std::vector<Ranked> Totals::best(std::size_t places, const Budget& budget) const {
  std::vector<Podium> parts(sums_.size(), Podium(places));
  parallel_each(sums_.size(), [&](std::uint64_t branch) {
    std::size_t next = 0;
    walk_all(choices_, {}, branch, budget, [&](const Program& program, std::int64_t /*total*/) {
      parts[branch].offer({program, sums_[branch][next++]});
    });
  });
  return merged(parts, Podium(places));
}

}  // namespace solve::rambots
