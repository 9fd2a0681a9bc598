// Computer players, and the figures that are drawn from their play.
#include <doctest/doctest.h>

#include "games/rambots/analysis/playtest.hpp"
#include "games/rambots/analysis/sampled.hpp"
#include "tests/rambots/random_scenario.hpp"

namespace solve::rambots {
namespace {

bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

TEST_CASE("every policy programs only what its pool holds") {
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const Scenario scenario = random_scenario({.robots = 4, .pool_size = seed % 6}, random);
    const Policies policies = {Policy::planner, Policy::greedy, Policy::random, std::nullopt};
    const Programs programs =
        computer_programs(scenario.setup, scenario.start, policies, 3, random);
    for (const Colour robot : colours) {
      CHECK(!programs[robot].has_hidden());
      CHECK(scenario.start.pools[robot].contains(programs[robot].pieces()));
    }
    CHECK(programs[blue].length == 0);
  }
}

TEST_CASE("the sampled leader's mean is not flattered" * doctest::test_suite("slow")) {
  int trials = 0;
  int covered = 0;
  double excess = 0;
  for (int layout = 0; layout < 10; ++layout) {
    Random random(layout);
    const Scenario scenario = random_scenario({.robots = 3, .side = 3, .pool_size = 3}, random);
    BestQuestion question{scenario.setup.robots()[0], open_choices(scenario.start, 1),
                          Against::average, 100};
    const BestAnswer exact = find_best_programs(scenario, question, {});
    question.places = 1;
    for (std::uint64_t seed = 0; seed < 40; ++seed, ++trials) {
      const Sampling sampling{Draw::uniform, seed % 2 == 0 ? 10U : 100U, seed};
      const SampledProgram leader = sample_programs(scenario, question, sampling, {}).leaders.at(0);
      const auto same = std::ranges::find(exact.leaders, leader.program, &BestProgram::program);
      const double truth =
          static_cast<double>(same->total) / static_cast<double>(combinations_of_others(question));
      covered += covers(leader.payoff, truth) ? 1 : 0;
      excess += leader.payoff.estimate - truth;
    }
  }
  CHECK(covered >= 0.93 * trials);
  CHECK(std::abs(excess / trials) < 0.04);
}

TEST_CASE("a playtest's intervals cover, with few games too" * doctest::test_suite("slow")) {
  PlaytestPlan plan{.tries = 10, .games = 5000, .seed = 0};
  const NamedEstimates truths = figures_of(plan, play_games(plan, {}));
  for (const std::uint64_t games : {3, 30}) {
    plan.games = games;
    std::map<std::string, int> misses;
    constexpr int trials = 200;
    for (plan.seed = 1; plan.seed <= trials; ++plan.seed) {
      for (const auto& [name, figure] : figures_of(plan, play_games(plan, {}))) {
        const auto truth = std::ranges::find(truths, name, &NamedEstimates::value_type::first);
        misses[name] += covers(figure, truth->second.estimate) ? 0 : 1;
      }
    }
    CHECK(misses.size() == truths.size());
    for (const auto& [name, count] : misses) CHECK_MESSAGE(count <= trials / 10, name);
  }
}

}  // namespace
}  // namespace solve::rambots
