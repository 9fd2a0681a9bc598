#include "solver/odds/bounds.hpp"

namespace solve::odds {
namespace {

constexpr auto ignore_entry = [](const Entry* /*entry*/) {};

/// The second test keeps the best one, even among bounds that contradict each other.
bool is_surely_worse(Bounds own, Bounds best) {
  return own[mover] < -best[opponent] && own[opponent] != best[opponent];
}

}  // namespace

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

int payoff_of(GameEnd end, Goal goal) {
  if (goal == Goal::highest_score) return end.score;
  if (goal == Goal::lowest_score) return -end.score;
  if (goal == Goal::fewest_turns) return end.result == Value::win ? 0 : -1;
  return static_cast<int>(end.result) - static_cast<int>(Value::draw);
}

BoundsList::BoundsList(const GameTraits& game, PayoffRange payoffs, Node nodes)
    : goal_(game.goal),
      payoffs_(payoffs),
      largest_payoff_(std::max({1, payoffs.highest, -payoffs.lowest})),
      widest_{of_payoff(payoffs.highest)[mover], of_payoff(payoffs.lowest)[opponent]},
      bounds_(nodes * sizeof(Bounds)) {
  if (game.is_for_one) endless_ = of_payoff(payoffs.lowest);
}

Bounds BoundsList::of_payoff(int payoff) const {
  const double value = !counts_turns() ? payoff : payoff < 0 ? -infinity : 0;
  return {value, -value};
}

Bounds BoundsList::of_outcome(Entries moves) const {
  Bounds best{-infinity, infinity};
  for (const Entry move : moves) best = better(best, of_move(move));
  return best;
}

Bounds BoundsList::backed_up(Entries entries) const {
  return counts_turns() ? backed_up<true>(entries, ignore_entry)
                        : backed_up<false>(entries, ignore_entry);
}

Bounds BoundsList::above_choice(Entries choice) const {
  const Entry* next = choice.data();
  const Entry* end = next + choice.size();
  return rounded_up(counts_turns() ? take_mean<true>(next, end, ignore_entry)
                                   : take_mean<false>(next, end, ignore_entry));
}

Entry* BoundsList::prune(Entries entries, Entry* out) const {
  std::optional<Bounds> best_choice;
  for (Entries rest = entries; !rest.empty();) {
    Entries choice = take_choice(rest);
    if (choice.size() != entries.size()) {
      if (!best_choice) best_choice = backed_up(entries);
      if (is_surely_worse(of_choice(choice), *best_choice)) continue;
    }
    while (!choice.empty()) {
      *out++ = choice[0];
      const Entries moves = take_outcome(choice);
      const Bounds best = of_outcome(moves);
      for (const Entry move : moves) {
        *out = move;
        out += is_surely_worse(of_move(move), best) ? 0 : 1;
      }
    }
  }
  return out;
}

}  // namespace solve::odds
