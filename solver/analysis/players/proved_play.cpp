#include "solver/analysis/players/proved_play.hpp"

#include <algorithm>

namespace solve {

Outcome least_outcome(const Verdict& verdict) {
  if (const auto outcome = verdict.outcome()) return *outcome;
  if (verdict.at_least == Value::loss) return {};
  return verdict.at_least == Value::win ? slowest_win : Outcome::draw();
}

void ProvedPlay::narrow(const State& state, Range range) {
  Range& known = known_[state];
  known = {std::max(known.least, range.least), std::min(known.most, range.most)};
}

void ProvedPlay::narrow_after(const NamedMove& move, Range worth) {
  const bool has_least = worth.least.exists();
  const bool has_most = worth.most != Range().most;
  Range next;
  if (move.turn == Turn::stays) {
    if (has_least) next.least = worth.least.after_move(move.turn);
    if (has_most) next.most = worth.most.after_move(move.turn);
  } else {
    if (has_least) next.most = worth.least.after_move(move.turn);
    if (has_most) next.least = worth.most.after_move(move.turn);
  }
  narrow(move.next, next);
}

void ProvedPlay::learn(const State& state, const Verdict& verdict) {
  Range range{least_outcome(verdict)};
  if (verdict.at_most == Value::draw) range.most = Outcome::draw();
  if (verdict.at_most == Value::loss) range.most = Outcome::loss(slowest_win.distance());
  range.most = verdict.outcome().value_or(range.most);
  narrow(state, range);
}

void ProvedPlay::follow(const State& from, const NamedMove& move) {
  narrow_after(move, {.most = known_[from].most});
}

std::optional<Outcome> ProvedPlay::promise(const State& state) const {
  const auto known = known_.find(state);
  if (known == known_.end() || known->second.least < Outcome::draw()) return std::nullopt;
  return known->second.least;
}

// To refute a move may cost far more than to prove the right one. So the moves take turns at the
// oracle, and each turn is twice as long as the last.
std::optional<NamedMove> ProvedPlay::keep_promise(Oracle& oracle, const State& state,
                                                  Random& random, const Budget& budget) {
  const std::optional<Outcome> aim = promise(state);
  if (!aim) return std::nullopt;
  std::vector<NamedMove> open = named_moves(game_, state);
  for (std::size_t i = open.size(); i > 1; --i) std::swap(open[i - 1], open[random.below(i)]);
  std::optional<NamedMove> kept;
  for (double seconds = 0.01; !kept && !open.empty() && !budget.expired(); seconds *= 2) {
    if (aim->is_draw()) kept = haven_move(game_, oracle, state, budget.within(30 * seconds));
    std::erase_if(open, [&](const NamedMove& move) {
      if (kept) return false;
      const auto achieves =
          move_achieves(oracle, move.next, move.turn, *aim, budget.within(seconds));
      if (achieves == true) kept = move;
      return achieves == false;
    });
  }
  if (kept) narrow_after(*kept, {.least = *aim});
  return kept;
}

}  // namespace solve
