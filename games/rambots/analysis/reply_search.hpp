// Walks one robot's programs through several reply graphs at once.
#pragma once

#include <limits>
#include <map>
#include <span>
#include <vector>

#include "games/rambots/analysis/reply_graph.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

/// The reply graph against one choice of the rivals' programs, and how much that choice counts.
struct WeightedGraph {
  const ReplyGraph* graph;
  std::int64_t weight = 1;
};

/// How a program's scores in the graphs make its total.
enum class Aggregate { weighted_sum, minimum };

struct ScoredProgram {
  Program program;
  std::int64_t total;
  /// Its score in the tie-break graph, if there is one.
  int standing = 0;

  /// The higher total first, then the higher standing, then by Program::code.
  friend bool operator<(const ScoredProgram& a, const ScoredProgram& b) {
    if (a.total != b.total) return a.total > b.total;
    return a.standing != b.standing ? a.standing > b.standing : a.program.code() < b.program.code();
  }
};

/// The best few programs seen so far.
class TopPrograms {
 public:
  explicit TopPrograms(std::size_t places) : places_(places) {}
  /// Keeps only the first program of each total, and none below `least`.
  static TopPrograms of_distinct_totals(std::size_t places, std::int64_t least);

  void offer(const ScoredProgram& entry) {
    if (is_full() ? entry < leaders_.back() : entry.total >= least_) insert(entry);
  }
  /// True once a program must beat the last one to be kept.
  bool is_full() const {
    return leaders_.size() == places_ || (!leaders_.empty() && leaders_.back().total == least_);
  }
  std::int64_t least() const { return least_; }
  const std::vector<ScoredProgram>& leaders() const { return leaders_; }

 private:
  void insert(const ScoredProgram& entry);

  std::size_t places_;
  bool distinct_totals_ = false;
  std::int64_t least_ = std::numeric_limits<std::int64_t>::min();
  std::vector<ScoredProgram> leaders_;
};

/// Fills the empty list `top` exactly, by branch and bound. The bound on a partial program is the
/// aggregate of the best score that it could still get in each graph alone. The scores of
/// `tie_break`, if given, order programs with equal totals. Throws Stopped.
std::vector<ScoredProgram> best_replies(const Choices& choices,
                                        std::span<const WeightedGraph> rivals, Aggregate aggregate,
                                        TopPrograms top, const Budget& budget,
                                        const ReplyGraph* tie_break = nullptr);

/// How many programs get each score.
std::map<int, std::uint64_t> score_counts(const Choices& choices, const ReplyGraph& graph,
                                          const Budget& budget);

/// A running sum for every program, for more graphs than memory holds at once.
class Totals {
 public:
  explicit Totals(const Choices& choices);

  void add(std::span<const WeightedGraph> rivals, const Budget& budget);
  std::vector<ScoredProgram> best(std::size_t places, const ReplyGraph& tie_break,
                                  const Budget& budget) const;

 private:
  Choices choices_;
  /// By branch, in the order of the walk.
  std::vector<std::vector<std::int32_t>> sums_;
};

}  // namespace solve::rambots
