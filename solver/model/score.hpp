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

/// What a move is worth to the player who makes it, given the score of the position it leads to.
constexpr Score for_mover(Score score, Turn turn = Turn::passes) {
  if (turn == Turn::stays) score = -score;
  return int{score > 1} - int{score < -1} - score;
}

/// A move reaches `target` exactly when the opponent's score after the move is below this.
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

/// Bounds on the position after a move, as the opponent of the player who made the move sees them.
constexpr Bounds for_opponent(Bounds bounds, Turn turn) {
  return turn == Turn::stays ? Bounds{-bounds.upper, -bounds.lower} : bounds;
}

/// Bounds on what a move is worth to its player, given bounds on the position it leads to.
constexpr Bounds for_mover(Bounds bounds, Turn turn) {
  const Bounds opponents = for_opponent(bounds, turn);
  return {for_mover(opponents.upper), for_mover(opponents.lower)};
}

}  // namespace solve::search
