// Proved bounds on the value of each position, and one step of backing them up over its branches.
#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "solver/odds/chance_graph.hpp"

namespace solve::odds {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The most that the mover can expect, and the most that the opponent can. The second is the
/// mover's lower bound with its sign turned, in a game for one too. So both are rounded upwards,
/// both only ever fall, and passing the turn swaps them. Turns count as a negative payoff.
using Bounds = std::array<double, 2>;

/// The indexes of Bounds.
enum Side : std::uint8_t { mover, opponent };

/// In the goal's own unit: a winning chance, a score or a number of turns.
struct Interval {
  double low = 0;
  double high = 0;
};

/// What is known of a game before it is solved.
Interval widest_interval(Goal goal);
Interval interval_of(Bounds bounds, Goal goal);

/// x + one, rounded upwards. `one` is 1 or -1, and x either has the same sign or is at most 1 in
/// size, which makes the subtraction exact.
inline double plus_rounded_up(double x, double one) {
  const double sum = x + one;
  return sum - one < x ? std::nextafter(sum, infinity) : sum;
}

class OddsTable {
 public:
  /// Starts with the bounds that follow from the graph alone. Throws as ChanceGraph does, and
  /// InputError if a game for a score has a position from which it cannot end.
  OddsTable(const ChanceGame& game, const State& root, const Budget& budget);

  const ChanceGraph& graph() const { return graph_; }
  const ChanceGame& game() const { return graph_.game(); }
  Goal goal() const { return goal_; }
  bool counts_turns() const { return goal_ == Goal::fewest_turns; }
  bool is_for_score() const { return goal_ != Goal::win && !counts_turns(); }
  /// The payoff of endless play: a draw between two players, and the worst there is for one.
  Bounds endless() const { return endless_; }

  Bounds& operator[](Node node) { return bounds_[node]; }
  const Bounds& operator[](Node node) const { return bounds_[node]; }
  /// Where turns are counted: whether every way to play may fail to win.
  bool is_hopeless(Node node) const { return bounds_[node][mover] == -infinity; }

  /// The index of a side's bound in the position after a move.
  int side_after(Entry move, int side) const {
    return side ^ static_cast<int>(move.ends_turn() && !counts_turns());
  }

  /// These four are for the player who is to move before the entries.
  Bounds of_move(Entry move) const {
    const Bounds& next = bounds_[move.target()];
    if (counts_turns() && move.ends_turn()) {
      return {plus_rounded_up(next[mover], -1), plus_rounded_up(next[opponent], 1)};
    }
    const int side = side_after(move, mover);
    return {next[side], next[1 - side]};
  }
  Bounds of_outcome(Entries moves) const { return take_best_move(moves); }
  Bounds of_choice(Entries choice) const { return take_mean(choice); }
  Bounds backed_up(Node node) const {
    Entries rest = graph_.entries(node);
    if (rest[0].is_end()) return of_end(rest[0]);
    Bounds best = take_mean(rest);
    while (!rest.empty()) best = better(best, take_mean(rest));
    return best;
  }

 private:
  static Bounds better(Bounds a, Bounds b) {
    return {std::max(a[mover], b[mover]), std::min(a[opponent], b[opponent])};
  }
  static Bounds of_end(Entry end) {
    const double payoff = end.payoff() == Entry::never_won ? -infinity : end.payoff();
    return {payoff, -payoff};
  }

  /// These two take what they have used off `rest`, so that each entry is read once.
  Bounds take_best_move(Entries& rest) const {
    Bounds best = of_move(rest[0]);
    for (rest = rest.subspan(1); !rest.empty() && rest[0].is_move(); rest = rest.subspan(1)) {
      best = better(best, of_move(rest[0]));
    }
    return best;
  }
  Bounds take_mean(Entries& rest) const {
    Bounds sum{};
    Bounds top{-infinity, -infinity};
    double total = 0;
    int outcomes = 0;
    do {
      const double weight = rest[0].weight();
      rest = rest.subspan(1);
      const Bounds best = take_best_move(rest);
      sum = {sum[0] + weight * best[0], sum[1] + weight * best[1]};
      top = {std::max(top[0], best[0]), std::max(top[1], best[1])};
      total += weight;
      ++outcomes;
    } while (!rest.empty() && !rest[0].starts_choice());
    if (outcomes == 1) return top;
    // A mean is never above its greatest term, which keeps a certain result exact.
    return {std::min(top[0], above_rounding(sum[0] / total, outcomes)),
            std::min(top[1], above_rounding(sum[1] / total, outcomes))};
  }
  /// Each term of a mean is rounded at most `terms` + 2 times, by half an epsilon of its size.
  /// This adds twice that. Turns have no largest payoff, but their terms all have one sign.
  double above_rounding(double mean, int terms) const {
    const double size = std::clamp(std::abs(mean), largest_payoff_, 1e300);
    return mean + (terms + 2) * std::numeric_limits<double>::epsilon() * size;
  }

  /// The nodes from which no way to play is sure to reach an end, other than `never_won`.
  std::vector<bool> unsure_to_end(const Budget& budget) const;

  ChanceGraph graph_;
  Goal goal_;
  double largest_payoff_ = 1;
  Bounds endless_{};
  std::vector<Bounds> bounds_;
};

}  // namespace solve::odds
