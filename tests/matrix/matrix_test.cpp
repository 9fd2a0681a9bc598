#include <algorithm>

#include <doctest/doctest.h>

#include "solver/base/random.hpp"
#include "solver/error.hpp"
#include "solver/matrix/double_oracle.hpp"

namespace solve::matrix {
namespace {

/// A written matrix, with best responses found by trying every strategy.
ImplicitGame implicit(const Payoffs& payoffs) {
  const auto respond = [=](Side side, const Mixture& mixture, std::int64_t known_total,
                           const Budget& /*budget*/) {
    std::vector<Response> all;
    for (Strategy own = 0; own < (side == row_side ? payoffs.size() : payoffs[0].size()); ++own) {
      std::int64_t total = 0;
      for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
        const Strategy other = mixture.strategies[i];
        total +=
            mixture.weights[i] * (side == row_side ? payoffs[own][other] : -payoffs[other][own]);
      }
      all.push_back({own, total});
    }
    CHECK(std::ranges::count(all, known_total, &Response::total) > 0);
    return std::vector{std::ranges::max(all, {}, &Response::total)};
  };
  return {{0, 0}, [=](Strategy row, Strategy column) { return payoffs[row][column]; }, respond};
}

Payoffs random_payoffs(std::size_t rows, std::size_t columns, Random& random) {
  Payoffs payoffs(rows, std::vector<int>(columns));
  for (auto& row : payoffs) {
    for (int& payoff : row) payoff = static_cast<int>(random.below(11)) - 4;
  }
  return payoffs;
}

TEST_CASE("asymmetric games have their known values and strategies") {
  // For a 2 by 2 game with no saddle point, v = (ad - bc) / (a + d - b - c).
  const MatrixSolution solution = MatrixGame({{3, -1}, {-2, 1}}).solve();
  CHECK(solution.value == doctest::Approx(1.0 / 7));
  CHECK(solution.probabilities[row_side][0] == doctest::Approx(3.0 / 7));
  CHECK(solution.probabilities[column_side][0] == doctest::Approx(2.0 / 7));

  const std::vector<std::pair<Payoffs, Fraction>> games = {
      {{{-3}}, -3},
      {{{4, -2, 7}}, -2},
      {{{4}, {-2}, {7}}, 7},
      {{{0, 0}, {0, 0}}, 0},
      {{{4, 2, 3}, {1, 0, 5}}, 2},
      {{{-2, 3}, {3, -4}}, {1, 12}},
      // A diagonal game pays one over the sum of its entries' reciprocals.
      {{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, {6, 11}},
      {{{-1, 0, 0}, {0, -2, 0}, {0, 0, -3}}, {-6, 11}}};
  for (const auto& [payoffs, value] : games) {
    CHECK(MatrixGame(payoffs).solve().value == doctest::Approx(value.real()));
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
    CHECK(found.guarantees[row_side].bound.real() == doctest::Approx(value).epsilon(1e-8));
    CHECK(MatrixGame(found.payoffs).solve().value == doctest::Approx(value).epsilon(1e-8));
  }
}

TEST_CASE("out of time or memory, the bounds so far still hold") {
  Random random(1);
  const Payoffs payoffs = random_payoffs(30, 30, random);
  const double value = MatrixGame(payoffs).solve().value;
  ImplicitGame failing = implicit(payoffs);
  int calls = 0;
  failing.respond = [&, respond = failing.respond](Side side, const Mixture& mixture,
                                                   std::int64_t known_total, const Budget& budget) {
    if (++calls == 12) throw ResourceError("out of memory");
    return respond(side, mixture, known_total, budget);
  };
  for (const Equilibrium& found :
       {double_oracle(implicit(payoffs), Budget().within(0)), double_oracle(failing, {})}) {
    CHECK(!found.is_complete());
    CHECK(found.guarantees[row_side].bound.real() <= value);
    CHECK(found.guarantees[column_side].bound.real() >= value);
  }
}

TEST_CASE("rounded probabilities become whole weights") {
  const Mixture mixture = Mixture::near({7, 8, 9, 10}, {1.0 / 6 + 1e-14, -1e-13, 0.5, 1.0 / 3});
  CHECK(mixture.strategies == std::vector<Strategy>{7, 9, 10});
  CHECK(mixture.weights == std::vector<std::int64_t>{1, 3, 2});
  CHECK(mixture.total == 6);
  CHECK(Fraction(-2, 6) == Fraction(-1, 3));
  CHECK(Fraction(999'999'999'998, 999'999'999'999) < Fraction(999'999'999'999, 1'000'000'000'000));
}

}  // namespace
}  // namespace solve::matrix
