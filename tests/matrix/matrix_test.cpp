#include <algorithm>

#include <doctest/doctest.h>

#include "solver/base/random.hpp"
#include "solver/error.hpp"
#include "solver/matrix/double_oracle.hpp"

namespace solve::matrix {
namespace {

/// A written matrix, with best responses found by trying every strategy.
ImplicitGame implicit(const Payoffs& payoffs) {
  const auto respond = [=](Side side, const Mixture& mixture, PureStrategy known,
                           const Budget& /*budget*/) {
    std::vector<Rational> means(side == row_side ? payoffs.size() : payoffs[0].size());
    for (PureStrategy own = 0; own < means.size(); ++own) {
      for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
        const PureStrategy other = mixture.strategies[i];
        const Rational payoff(side == row_side ? payoffs[own][other] : -payoffs[other][own]);
        means[own] += payoff * mixture.weights[i] / mixture.total;
      }
    }
    CHECK(known < means.size());
    const auto best = std::ranges::max_element(means);
    return Responses{*best, {{static_cast<PureStrategy>(best - means.begin()), real(*best)}}};
  };
  const auto payoff = [=](PureStrategy row, PureStrategy column, const Budget& /*budget*/) {
    return Rational(payoffs[row][column]);
  };
  return {{0, 0}, 7, payoff, respond};
}

Payoffs random_payoffs(std::size_t rows, std::size_t columns, Random& random) {
  Payoffs payoffs(rows, std::vector<double>(columns));
  for (auto& row : payoffs) {
    for (double& payoff : row) payoff = static_cast<int>(random.below(11)) - 4;
  }
  return payoffs;
}

TEST_CASE("asymmetric games have their known values and strategies") {
  // For a 2 by 2 game with no saddle point, v = (ad - bc) / (a + d - b - c).
  const MatrixSolution solution = MatrixGame({{3, -1}, {-2, 1}}).solve();
  CHECK(solution.value == doctest::Approx(1.0 / 7));
  CHECK(solution.probabilities[row_side][0] == doctest::Approx(3.0 / 7));
  CHECK(solution.probabilities[column_side][0] == doctest::Approx(2.0 / 7));

  const std::vector<std::pair<Payoffs, Rational>> games = {
      {{{-3}}, -3},
      {{{4, -2, 7}}, -2},
      {{{4}, {-2}, {7}}, 7},
      {{{0, 0}, {0, 0}}, 0},
      {{{4, 2, 3}, {1, 0, 5}}, 2},
      {{{-2, 3}, {3, -4}}, Rational(1, 12)},
      // A diagonal game pays one over the sum of its entries' reciprocals.
      {{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, Rational(6, 11)},
      {{{-1, 0, 0}, {0, -2, 0}, {0, 0, -3}}, Rational(-6, 11)}};
  for (const auto& [payoffs, value] : games) {
    CHECK(MatrixGame(payoffs).solve().value == doctest::Approx(real(value)));
    const Equilibrium found = double_oracle(implicit(payoffs), {});
    CHECK(found.guarantees[row_side].bound == value);
    CHECK(found.guarantees[column_side].bound == value);
  }
}

TEST_CASE("the double oracle brackets the value of random games, and closes the gap") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Payoffs payoffs = random_payoffs(1 + seed, 1 + random.below(40), random);
    const double value = MatrixGame(payoffs).solve().value;
    const Equilibrium found = double_oracle(implicit(payoffs), {});
    CHECK(found.is_complete());
    CHECK(found.gap() >= 0);
    CHECK(real(found.guarantees[row_side].bound) == doctest::Approx(value).epsilon(1e-8));
    for (std::size_t row = 0; row < found.payoffs.size(); ++row) {
      CHECK(real(found.payoffs[row].back()) ==
            payoffs[found.strategies[row_side][row]][found.strategies[column_side].back()]);
    }
    for (const int cutoff : {-1, 0, 1, 2}) {
      const Equilibrium part = solve_subgame(implicit(payoffs), Cutoff{row_side, cutoff}, {});
      CHECK(real(part.most(row_side)) > value - 1e-8);
      CHECK((part.most(row_side) <= cutoff || part.is_complete()));
    }
  }
}

TEST_CASE("out of time or memory, the bounds so far still hold") {
  Random random(1);
  const Payoffs payoffs = random_payoffs(30, 30, random);
  const double value = MatrixGame(payoffs).solve().value;
  ImplicitGame failing = implicit(payoffs);
  int calls = 0;
  failing.respond = [&, respond = failing.respond](Side side, const Mixture& mixture,
                                                   PureStrategy known, const Budget& budget) {
    if (++calls == 12) throw ResourceError("out of memory");
    return respond(side, mixture, known, budget);
  };
  for (const Equilibrium& found :
       {double_oracle(implicit(payoffs), Budget().within(0)), double_oracle(failing, {})}) {
    CHECK(!found.is_complete());
    CHECK(real(found.guarantees[row_side].bound) <= value);
    CHECK(real(found.guarantees[column_side].bound) >= value);
  }
}

TEST_CASE("rounded probabilities become whole weights") {
  const Mixture mixture = Mixture::near({7, 8, 9, 10}, {1.0 / 6 + 1e-14, -1e-13, 0.5, 1.0 / 3});
  CHECK(mixture.strategies == std::vector<PureStrategy>{7, 9, 10});
  CHECK(mixture.weights == std::vector<std::int64_t>{1, 3, 2});
  CHECK(mixture.total == 6);
}

}  // namespace
}  // namespace solve::matrix
