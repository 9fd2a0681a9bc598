// Equilibria against a twin that writes every matrix out in full.
#include "games/rambots/analysis/equilibrium.hpp"

#include <map>

#include <doctest/doctest.h>

#include "solver/base/parallel.hpp"
#include "tests/rambots/random_scenario.hpp"

namespace solve::rambots {
namespace {

class FullMatrices {
 public:
  FullMatrices(const Setup& setup, int actions) : setup_(setup), actions_(actions) {}

  /// For the first robot.
  double value(const State& state, int rounds) {
    if (rounds == 0 || setup_.winner(state.reached)) {
      return setup_.payoff(setup_.robots()[0], state.reached);
    }
    const std::tuple key(state.board.word, std::bit_cast<std::array<std::uint64_t, 4>>(state.pools),
                         state.reached, rounds);
    if (const auto known = values_.find(key); known != values_.end()) return known->second;
    matrix::Payoffs payoffs;
    const std::vector<Program> columns = programs(state, matrix::column_side);
    for (const Program& row : programs(state, matrix::row_side)) {
      std::vector<double>& line = payoffs.emplace_back();
      for (const Program& column : columns) {
        line.push_back(
            value(play_strategies(setup_, state, matrix::row_side, row, column), rounds - 1));
      }
    }
    return values_[key] = matrix::MatrixGame(payoffs).solve().value;
  }

  /// The first robot's payoff when one side's mixture meets a reply.
  double mean(const State& state, int rounds, matrix::Side side, const matrix::Mixture& mixture,
              const Program& reply) {
    double total = 0;
    for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
      const State end =
          play_strategies(setup_, state, side, Program::of_code(mixture.strategies[i]), reply);
      total += static_cast<double>(mixture.weights[i]) * value(end, rounds - 1);
    }
    return total / static_cast<double>(mixture.total);
  }

  std::vector<Program> programs(const State& state, matrix::Side side) const {
    return Choices::up_to(actions_, state.pools[setup_.robots()[side]]).all();
  }

 private:
  const Setup& setup_;
  int actions_;
  std::map<std::tuple<std::uint64_t, std::array<std::uint64_t, 4>, Reached, int>, double> values_;
};

/// Returns how many of the scenarios need mixed play.
int check_equilibria(int seeds, const Crowd& crowd, int actions, int rounds) {
  constexpr double rounding = 1e-8;
  int mixed = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed, rounds);
    const Scenario scenario = random_scenario(crowd, random);
    FullMatrices twin(scenario.setup, actions);
    const double value = twin.value(scenario.start, rounds);
    const matrix::Equilibrium found = solve_rounds(scenario, actions, rounds, {});
    CHECK(found.gap() == 0);
    for (const matrix::Side side : matrix::sides) {
      const matrix::Guarantee& guarantee = found.guarantees[side];
      const auto gain = [&](const Program& reply) {
        return sign_of(side) *
               (twin.mean(scenario.start, rounds, side, guarantee.mixture, reply) - value);
      };
      CHECK(std::abs(matrix::real(guarantee.bound) - value) < rounding);
      CHECK(std::abs(gain(Program::of_code(guarantee.best_response.value()))) < rounding);
      for (const Program& reply : twin.programs(scenario.start, other(side))) {
        REQUIRE(gain(reply) > -rounding);
      }
    }
    mixed += found.guarantees[0].mixture.strategies.size() > 1 ? 1 : 0;
  }
  return mixed;
}

TEST_CASE("short equilibria equal the full matrices") {
  check_equilibria(3, {.side = 3, .pool_size = 2}, 0, 2);
  CHECK(check_equilibria(100, {.side = 4, .pool_size = 3}, 1, 2) >= 2);
}

TEST_CASE("longer equilibria equal the full matrices" * doctest::test_suite("slow")) {
  CHECK(check_equilibria(60, {.side = 3, .pool_size = 4, .red_share = 0}, 2, 1) >= 3);
  with_threads(3, [] {
    CHECK(check_equilibria(300, {.side = 4, .pool_size = 3, .red_share = 0.3}, 1, 2) >= 5);
    CHECK(check_equilibria(20, {.side = 4, .pool_size = 2}, 1, 3) >= 3);
    CHECK(check_equilibria(20, {.side = 3, .pool_size = 2}, 2, 2) >= 2);
  });
}

TEST_CASE("bounds that are cut short hold the value" * doctest::test_suite("slow")) {
  int cut_short = 0;
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Scenario scenario = random_scenario({.side = 4, .pool_size = 3}, random);
    const matrix::Equilibrium whole = solve_rounds(scenario, 1, 3, {});
    for (const std::uint64_t memory : {20'000, 60'000, 200'000}) {
      const matrix::Equilibrium part = solve_rounds(scenario, 1, 3, {.memory = memory});
      for (const matrix::Side side : matrix::sides) CHECK(part.most(side) >= whole.most(side));
      cut_short += part.is_complete() ? 0 : 1;
    }
  }
  CHECK(cut_short >= 5);
}

}  // namespace
}  // namespace solve::rambots
