// Perfect play without a table: a strategy that is worked out move by move, as the game goes.
#pragma once

#include <map>
#include <optional>

#include "solver/base/random.hpp"
#include "solver/model/moves.hpp"

namespace solve {

/// The least outcome that a verdict allows. No outcome if it allows a loss at once.
Outcome least_outcome(const Verdict& verdict);

/// Carries proofs from one position of a game to the next. Once a side is proved to win or to hold,
/// that stays known for as long as it plays the moves that keep_promise gives. A promised win comes
/// nearer with each of them, so it never loops.
class ProvedPlay {
 public:
  explicit ProvedPlay(const AnyGame& game) : game_(game) {}

  void learn(const State& state, const Verdict& verdict);
  /// Call it for each move that is played, by either side.
  void follow(const State& from, const NamedMove& move);

  /// The win or the draw that the player to move is proved to have at least.
  std::optional<Outcome> promise(const State& state) const;
  /// A move that is worth the promise. Nothing if there is no promise, or if the budget expires.
  std::optional<NamedMove> keep_promise(Oracle& oracle, const State& state, Random& random,
                                        const Budget& budget);

 private:
  /// For the player to move.
  struct Range {
    Outcome least{};
    Outcome most = Outcome::win(0);
  };

  void narrow(const State& state, Range range);
  /// `worth` is for the player who makes the move.
  void narrow_after(const NamedMove& move, Range worth);

  const AnyGame& game_;
  std::map<State, Range> known_;
};

}  // namespace solve
