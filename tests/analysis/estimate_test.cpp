#include "solver/analysis/playtests/estimate.hpp"

#include <cmath>
#include <functional>

#include <doctest/doctest.h>

#include "solver/base/random.hpp"

namespace solve::testing::estimate_tests {

/// The share of seeded samples whose interval holds the truth.
double coverage(double truth, int trials, const std::function<Estimate(Random&)>& estimate) {
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Estimate found = estimate(random);
    covered += found.low <= truth && truth <= found.high ? 1 : 0;
  }
  return static_cast<double>(covered) / trials;
}

/// Counts are whole, so no interval covers 95% for every truth. A score interval does on average.
struct Coverages {
  void add(double coverage) {
    CHECK(coverage >= 0.89);
    sum += coverage;
    ++count;
  }
  void check_average() const {
    CHECK(sum / count >= 0.945);
    CHECK(sum / count <= 0.99);
  }

  double sum = 0;
  int count = 0;
};

TEST_CASE("intervals have their textbook values") {
  CHECK(share_estimate(8, 10).low == doctest::Approx(0.4902).epsilon(0.001));
  CHECK(share_estimate(8, 10).high == doctest::Approx(0.9433).epsilon(0.001));

  CHECK(100 * difference_estimate(36, 58, 1000).low == doctest::Approx(-4.1).epsilon(0.02));
  CHECK(100 * difference_estimate(36, 58, 1000).high == doctest::Approx(-0.3).epsilon(0.02));
  CHECK(100 * difference_estimate(0, 0, 1000).high == doctest::Approx(0.383).epsilon(0.001));
  // Where every game is won or lost, the difference is a share in disguise.
  for (const int wins : {0, 3, 10}) {
    const Estimate difference = difference_estimate(wins, 10 - wins, 10);
    CHECK(difference.low == doctest::Approx(2 * share_estimate(wins, 10).low - 1));
    CHECK(difference.high == doctest::Approx(2 * share_estimate(wins, 10).high - 1));
  }

  const Histogram even = {{1, 20}, {2, 20}, {3, 20}, {4, 20}, {5, 20}};
  CHECK(mean_estimate(even, 0, 200).high == doctest::Approx(3 + 1.98422 * std::sqrt(2.0 / 99)));
  // Five equal games leave room for other lengths, until the five have a chance of 2.5%.
  const double usual = std::pow(0.025, 1.0 / 5);
  CHECK(mean_estimate({{13, 5}}, 0, 200).low == doctest::Approx(13 * usual));
  CHECK(mean_estimate({{13, 5}}, 0, 200).high == doctest::Approx(13 * usual + 200 * (1 - usual)));
  CHECK(mean_estimate({{7, 3}}, 7, 7).high == 7);
}

TEST_CASE("the interval of a share covers the truth") {
  for (const int games : {1, 2, 5, 10, 30, 200}) {
    Coverages coverages;
    for (const double share : {0.0, 0.002, 0.06, 0.15, 0.25, 0.4, 0.5, 0.75, 0.94}) {
      CAPTURE(games);
      CAPTURE(share);
      const double covered = coverage(share, 2000, [&](Random& random) {
        int hits = 0;
        for (int game = 0; game < games; ++game) hits += random.chance(share) ? 1 : 0;
        return share_estimate(hits, games);
      });
      // One or two games have too few outcomes for any short interval.
      if (games <= 2) CHECK(covered >= 0.8);
      if (games > 2) coverages.add(covered);
    }
    if (games > 2) coverages.check_average();
  }
}

TEST_CASE("the interval of wins less losses covers the truth, and is no wider than it must be") {
  const std::vector<std::pair<double, double>> chances = {
      {0.036, 0.058}, {0.5, 0.5}, {0.7, 0.3}, {0.3, 0.3}, {0.75, 0.02}, {0, 0.25}, {0.1, 0.6}};
  for (const int games : {3, 5, 10, 30, 200}) {
    Coverages coverages;
    for (const auto& chance : chances) {
      const double win = chance.first;
      const double loss = chance.second;
      CAPTURE(games);
      CAPTURE(win);
      coverages.add(coverage(win - loss, 1000, [&](Random& random) {
        int wins = 0;
        int losses = 0;
        for (int game = 0; game < games; ++game) {
          if (random.chance(win + loss)) ++(random.chance(win / (win + loss)) ? wins : losses);
        }
        return difference_estimate(wins, losses, games);
      }));
    }
    coverages.check_average();
  }
}

TEST_CASE("the interval of a mean length covers the truth, however few or alike the games" *
          doctest::test_suite("slow")) {
  // Each length is listed as often as it comes.
  const auto mostly = [](int usual, int times, std::vector<int> others) {
    others.insert(others.end(), times, usual);
    return others;
  };
  const std::vector<std::vector<int>> populations = {mostly(13, 8, {11, 10}),
                                                     mostly(13, 98, {7, 9}),
                                                     mostly(5, 19, {180}),
                                                     {7, 8, 9, 10, 11, 12},
                                                     {2, 2, 2, 3, 3, 4, 5, 7, 10, 14, 22, 45}};
  for (const std::vector<int>& lengths : populations) {
    double truth = 0;
    for (const int length : lengths) truth += length / static_cast<double>(lengths.size());
    for (const int games : {2, 5, 10, 30, 60, 200, 1000}) {
      CAPTURE(truth);
      CAPTURE(games);
      const auto estimate = [&](Random& random) {
        Histogram sample;
        for (int game = 0; game < games; ++game) ++sample[random.pick(lengths)];
        return mean_estimate(sample, 0, 200);
      };
      CHECK(coverage(truth, 400, estimate) >= 0.92);
    }
  }
}

}  // namespace solve::testing::estimate_tests
