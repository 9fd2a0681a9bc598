// Solves a zero-sum game whose matrix is too large to write down. It solves the game restricted to
// a few strategies a side, adds each side's best responses to that solution, and repeats.
//
// The linear program only proposes mixtures. The bounds come from exact best responses to them,
// in whole numbers, so they hold whatever the program's rounding.
#pragma once

#include <functional>

#include "solver/base/budget.hpp"
#include "solver/matrix/matrix_game.hpp"
#include "solver/matrix/mixture.hpp"

namespace solve::matrix {

/// Bounds this close count as met. They meet exactly where the fractions can be recovered.
inline constexpr double gap_tolerance = 1e-9;

struct Response {
  Strategy strategy;
  /// The responder's own payoff against each strategy of the mixture times its weight, summed.
  std::int64_t total;
};

struct ImplicitGame {
  /// By side, any strategy.
  std::array<Strategy, 2> first;
  /// For the row player. At most a million either way, so that totals fit.
  std::function<int(Strategy row, Strategy column)> payoff;
  /// An exact best response of this side to the other's mixture, then any others worth adding.
  /// None is below `known_total`, which some strategy reaches. It may throw ResourceError.
  std::function<std::vector<Response>(Side, const Mixture&, std::int64_t known_total,
                                      const Budget&)>
      respond;
};

/// A mixed strategy with its certificate.
struct Guarantee {
  Mixture mixture;
  Strategy best_response = 0;
  /// The row player's payoff when the two meet.
  Fraction bound;
};

struct Equilibrium {
  /// By side, the best found. The value is at least the row side's bound and at most the other's.
  std::array<Guarantee, 2> guarantees;
  /// The restricted game, which holds both mixtures.
  std::array<std::vector<Strategy>, 2> strategies;
  Payoffs payoffs;
  int iterations = 0;

  double gap() const {
    return difference(guarantees[column_side].bound, guarantees[row_side].bound);
  }
  bool is_complete() const { return gap() <= gap_tolerance; }
};

/// Out of time or memory, it returns the bounds so far. The first ones take no heed of the time.
Equilibrium double_oracle(const ImplicitGame& game, const Budget& budget);

}  // namespace solve::matrix
