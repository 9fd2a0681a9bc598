// Proved bounds on the value of positions, and one step of backing them up over their branches.
#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "solver/base/buffer.hpp"
#include "solver/odds/chance_game.hpp"
#include "solver/odds/entries.hpp"

namespace solve::odds {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The most that the mover can expect, and the most that the opponent can. The second is the
/// mover's lower bound with its sign turned, in a game for one too. So both are rounded upwards,
/// both only ever fall, and passing the turn swaps them. Turns count as a negative payoff.
using Bounds = std::array<double, 2>;

/// The indexes of Bounds.
enum Side : std::uint8_t { mover, opponent };

inline Bounds narrower(Bounds a, Bounds b) { return {std::min(a[0], b[0]), std::min(a[1], b[1])}; }
inline double width_of(Bounds bounds) {
  return bounds[mover] == -infinity ? 0 : bounds[mover] + bounds[opponent];
}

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

/// More is better for the mover: 1, 0 or -1 for a win, a draw or a loss, or else a score. Where
/// turns are counted it is 0 for a win, and -1 stands for an infinite number of turns.
int payoff_of(GameEnd end, Goal goal);

/// The payoffs that a game can end in.
struct PayoffRange {
  int lowest = -1;
  int highest = 1;
};

/// The bounds of some positions, followed by those of other nodes that their moves lead to.
class BoundsList {
 public:
  /// All are zero at first.
  BoundsList(const GameTraits& game, PayoffRange payoffs, Node nodes);

  Goal goal() const { return goal_; }
  bool counts_turns() const { return goal_ == Goal::fewest_turns; }
  bool is_for_score() const { return goal_ != Goal::win && !counts_turns(); }
  PayoffRange payoffs() const { return payoffs_; }
  /// The bounds that hold for any position.
  Bounds widest() const { return widest_; }
  /// The payoff of endless play: a draw between two players, and the worst there is for one.
  Bounds endless() const { return endless_; }
  Bounds of_payoff(int payoff) const;

  Node node_count() const { return bounds_.size() / sizeof(Bounds); }
  Bounds& operator[](Node node) { return reinterpret_cast<Bounds*>(bounds_.data())[node]; }
  const Bounds& operator[](Node node) const {
    return reinterpret_cast<const Bounds*>(bounds_.data())[node];
  }
  /// Where turns are counted: whether every way to play may fail to win.
  bool is_hopeless(Node node) const { return (*this)[node][mover] == -infinity; }

  /// The index of a side's bound in the position after a move.
  int side_after(Entry move, int side) const {
    return side ^ static_cast<int>(move.ends_turn() && !counts_turns());
  }

  /// These four are for the player who is to move before the entries.
  Bounds of_move(Entry move) const {
    return counts_turns() ? after<true>(move) : after<false>(move);
  }
  Bounds of_outcome(Entries moves) const;
  Bounds of_choice(Entries choice) const { return backed_up(choice); }
  Bounds backed_up(Entries entries) const;
  /// The same, for a loop over many positions. It calls `on_entry` with the address of each entry.
  template <bool CountsTurns, class OnEntry>
  Bounds backed_up(Entries entries, OnEntry on_entry) const {
    const Entry* next = entries.data();
    const Entry* const end = next + entries.size();
    Bounds best{-infinity, infinity};
    while (next != end) {
      const Mean mean = take_mean<CountsTurns>(next, end, on_entry);
      // A mean is never above its greatest term, which keeps a certain result exact.
      best = better(best, mean.outcomes == 1 ? mean.top : narrower(mean.top, rounded_up(mean)));
    }
    return best;
  }
  /// Bounds that are strictly above the true mean of the choice's bounds, if that is finite.
  Bounds above_choice(Entries choice) const;

  /// Copies the entries to `out`, which may be where they are or before that, without the moves and
  /// choices that the bounds prove to be worse than others. Returns the end of the copy. As bounds
  /// only ever fall, no later backup is changed by this.
  Entry* prune(Entries entries, Entry* out) const;

 private:
  struct Mean {
    Bounds sum{};
    Bounds top{-infinity, -infinity};
    std::uint64_t weight = 0;
    int outcomes = 0;
  };

  static Bounds better(Bounds a, Bounds b) {
    return {std::max(a[mover], b[mover]), std::min(a[opponent], b[opponent])};
  }
  template <bool CountsTurns>
  Bounds after(Entry move) const {
    const Bounds& next = (*this)[move.target()];
    const auto side = static_cast<std::size_t>(move.ends_turn());
    if constexpr (!CountsTurns) return {next[side], next[1 - side]};
    if (!move.ends_turn()) return next;
    return {plus_rounded_up(next[mover], -1), plus_rounded_up(next[opponent], 1)};
  }
  /// Moves `next` past one choice.
  template <bool CountsTurns, class OnEntry>
  Mean take_mean(const Entry*& next, const Entry* end, OnEntry on_entry) const {
    Mean mean;
    do {
      on_entry(next);
      on_entry(next + 1);
      const std::uint32_t weight = next[0].weight();
      Bounds best = after<CountsTurns>(next[1]);
      for (next += 2; next != end && next->is_move(); ++next) {
        on_entry(next);
        best = better(best, after<CountsTurns>(*next));
      }
      mean.sum = {mean.sum[0] + weight * best[0], mean.sum[1] + weight * best[1]};
      mean.top = {std::max(mean.top[0], best[0]), std::max(mean.top[1], best[1])};
      mean.weight += weight;
      ++mean.outcomes;
    } while (next != end && !next->starts_choice());
    return mean;
  }
  /// Each term of a mean is rounded at most `outcomes` + 2 times, by half an epsilon of its size.
  /// This adds twice that. Turns have no largest payoff, but their terms all have one sign.
  Bounds rounded_up(const Mean& mean) const {
    const double allowance = (mean.outcomes + 2) * std::numeric_limits<double>::epsilon();
    const auto above = [&](double sum) {
      const double value = sum / static_cast<double>(static_cast<std::int64_t>(mean.weight));
      return value + allowance * std::min(std::max(std::abs(value), largest_payoff_), 1e300);
    };
    return {above(mean.sum[0]), above(mean.sum[1])};
  }

  Goal goal_;
  PayoffRange payoffs_;
  double largest_payoff_;
  Bounds widest_;
  Bounds endless_{};
  Buffer bounds_;
};

}  // namespace solve::odds
