// Solves a zero-sum game whose matrix is too large to write down. It solves the game restricted to
// a few strategies a side, adds each side's best responses to that solution, and repeats.
//
// The linear program only proposes mixtures. The bounds come from exact best responses to those
// mixtures, so they hold whatever the linear program's rounding.
#pragma once

#include <functional>
#include <optional>

#include "solver/base/budget.hpp"
#include "solver/matrix/matrix_game.hpp"
#include "solver/matrix/mixture.hpp"

namespace solve::matrix {

/// Bounds this close count as met. They meet exactly where the fractions can be recovered.
inline constexpr double gap_tolerance = 1e-9;

struct Response {
  PureStrategy strategy;
  /// The responder's own mean payoff against the mixture.
  double payoff;
};

struct Responses {
  /// Proved: no strategy gets the responder a higher mean payoff.
  Rational most;
  /// The best response found, then any others that are worth adding to the restricted game.
  std::vector<Response> best;
};

/// Both functions may throw ResourceError.
struct ImplicitGame {
  /// By side, the strategy to start from. It stays in the answer unless another does better.
  std::array<PureStrategy, 2> first;
  /// No payoff is above this, or below its negative.
  int payoff_limit;
  /// For the row player.
  std::function<Rational(PureStrategy row, PureStrategy column, const Budget&)> payoff;
  /// What one side can do against the other's mixture. `known` is its best response so far.
  std::function<Responses(Side, const Mixture&, PureStrategy known, const Budget&)> respond;
};

/// A mixed strategy with its certificate.
struct Guarantee {
  Mixture mixture;
  /// None if the work stopped before any was found. The bound is then the payoff limit.
  std::optional<PureStrategy> best_response;
  /// The row player's payoff when the mixture meets its best response.
  Rational bound;
};

struct Equilibrium {
  /// By side, the best found. The value is at least the row side's bound and at most the other's.
  std::array<Guarantee, 2> guarantees;
  /// The restricted game.
  std::array<std::vector<PureStrategy>, 2> strategies;
  std::vector<std::vector<Rational>> payoffs;
  int iterations = 0;

  /// The most that a side can get, as its own payoff.
  Rational most(Side side) const;
  double gap() const;
  bool is_complete() const { return gap() <= gap_tolerance; }
};

/// Out of time or memory, it returns the bounds so far. So that a short time still gives some, the
/// first iteration may pass the deadline by half a second.
Equilibrium double_oracle(const ImplicitGame& game, const Budget& budget);

/// Ends a solve early, once `side` is proved to get no more than `payoff`.
struct Cutoff {
  Side side;
  Rational payoff;
};

/// For a game that is part of a larger one. Out of time or memory, it throws ResourceError.
Equilibrium solve_subgame(const ImplicitGame& game, const std::optional<Cutoff>& cutoff,
                          const Budget& budget);

}  // namespace solve::matrix
