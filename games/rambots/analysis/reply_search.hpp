// Walks one robot's programs through several reply graphs at once.
#pragma once

#include <limits>
#include <map>
#include <span>
#include <vector>

#include "games/rambots/analysis/reply_graph.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

/// One thing that the others may play.
struct Threat {
  const ReplyGraph* graph;
  std::int64_t weight = 1;
};

/// How a program's scores against the threats make its total.
enum class Blend { weighted_sum, minimum };

struct Rated {
  Program program;
  std::int64_t total;
  /// Its score in the tie-break graph, if there is one.
  int standing = 0;

  /// The higher total first, then the higher standing, then by Program::code.
  friend bool operator<(const Rated& a, const Rated& b) {
    if (a.total != b.total) return a.total > b.total;
    return a.standing != b.standing ? a.standing > b.standing : a.program.code() < b.program.code();
  }
};

/// The best few programs seen so far.
class Podium {
 public:
  explicit Podium(std::size_t places) : places_(places) {}
  /// Keeps only the first program of each total, and none below `least`.
  static Podium of_distinct_totals(std::size_t places, std::int64_t least);

  void offer(const Rated& entry) {
    if (is_full() ? entry < leaders_.back() : entry.total >= least_) insert(entry);
  }
  /// True once a program must beat the last one to get on.
  bool is_full() const {
    return leaders_.size() == places_ || (!leaders_.empty() && leaders_.back().total == least_);
  }
  std::int64_t least() const { return least_; }
  const std::vector<Rated>& leaders() const { return leaders_; }

 private:
  void insert(const Rated& entry);

  std::size_t places_;
  bool distinct_totals_ = false;
  std::int64_t least_ = std::numeric_limits<std::int64_t>::min();
  std::vector<Rated> leaders_;
};

/// Fills an empty podium exactly, by branch and bound: no program can beat the blend of the best
/// that it could still score against each threat alone. The scores of `tie_break`, if given, order
/// programs with equal totals. Throws Stopped.
std::vector<Rated> best_replies(const Choices& choices, std::span<const Threat> threats,
                                Blend blend, Podium podium, const Budget& budget,
                                const ReplyGraph* tie_break = nullptr);

/// How many programs get each score.
std::map<int, std::uint64_t> score_counts(const Choices& choices, const ReplyGraph& graph,
                                          const Budget& budget);

/// A running sum for every program, for more threats than memory holds at once.
class Totals {
 public:
  explicit Totals(const Choices& choices);

  void add(std::span<const Threat> threats, const Budget& budget);
  std::vector<Rated> best(std::size_t places, const ReplyGraph& tie_break,
                          const Budget& budget) const;

 private:
  Choices choices_;
  /// By branch, in the order of the walk.
  std::vector<std::vector<std::int32_t>> sums_;
};

}  // namespace solve::rambots
