// Outcomes as the search counts them: small integers, so that bounds fit a table entry.
#pragma once

#include <algorithm>

#include "solver/outcome.hpp"

namespace solve::search {

/// For the player to move, with distances counted from the position itself:
///
///   -2047      -2046     ...   -1    0    1   ...    2046     2047
///   loss in 0  loss in 1      loss  draw  win      win in 1  win in 0
///
/// 1 and -1 stand for every distance past max_horizon. So "at least 1" asks for any win.
using Score = int;

inline constexpr Score won = 2047;
inline constexpr Score any_win = 1;
inline constexpr Score drawn = 0;
inline constexpr int max_horizon = won - 2;
/// No score yet.
inline constexpr Score unsettled = won + 1;

constexpr Score win_in(int plies) { return std::max(won - plies, any_win); }
constexpr Score loss_in(int plies) { return -win_in(plies); }
/// For a win or a loss.
constexpr int distance_of(Score score) { return won - (score < 0 ? -score : score); }

constexpr Score score_of(Outcome outcome) {
  if (outcome.is_draw()) return drawn;
  return outcome.is_win() ? win_in(outcome.distance()) : loss_in(outcome.distance());
}

/// What a position of this score is worth to the player who moves into it.
constexpr Score for_mover(Score score) { return int{score > 1} - int{score < -1} - score; }

/// A move reaches `target` exactly when the position after it does not reach this.
constexpr Score target_after_move(Score target) {
  return 1 - target - int{target > any_win} + int{target < drawn};
}

/// Proved limits on a score, both included. The default holds for any unfinished position.
struct Bounds {
  Score lower = loss_in(1);
  Score upper = win_in(1);

  static constexpr Bounds exactly(Score score) { return {score, score}; }

  constexpr bool is_exact() const { return lower == upper; }
  /// Whether they tell if the score is at least `target`.
  constexpr bool settle(Score target) const { return lower >= target || upper < target; }
  constexpr void narrow(Bounds other) {
    lower = std::max(lower, other.lower);
    upper = std::min(upper, other.upper);
  }

  friend constexpr bool operator==(Bounds, Bounds) = default;
};

}  // namespace solve::search
