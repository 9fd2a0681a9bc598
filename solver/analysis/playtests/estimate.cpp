#include "solver/analysis/playtests/estimate.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/minima.hpp>

#include "solver/analysis/playtests/interval_end.hpp"

namespace solve {
namespace {

/// The normal quantile for confidence_level.
constexpr double normal_quantile = 1.959963984540054;

/// The end towards `limit` of the empirical-likelihood interval for a mean, where numbers as far
/// out as `limit` are possible though unseen. For a sample of 0s and 1s it is Chernoff's bound.
double bounded_mean_end(const Histogram& sample, double mean, double limit) {
  const double most_evidence = -std::log((1 - confidence_level) / 2);
  return interval_end(mean, limit, [&](double candidate) {
    const auto log_likelihood_ratio = [&](double weight) {
      double sum = 0;
      for (const auto& [number, count] : sample) {
        sum -= static_cast<double>(count) *
               std::log1p(weight * (candidate - number) / (limit - candidate));
      }
      return sum;
    };
    constexpr int bits = 24;
    const double least =
        boost::math::tools::brent_find_minima(log_likelihood_ratio, 0.0, 1 - 1e-9, bits).second;
    return -least <= most_evidence;
  });
}

}  // namespace

Estimate share_estimate(std::uint64_t hits, std::uint64_t samples) {
  if (samples == 0) return {0, 0, 1, 0};
  constexpr double z = normal_quantile;
  const auto n = static_cast<double>(samples);
  const double share = static_cast<double>(hits) / n;
  const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double margin =
      z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {share, hits == 0 ? 0 : centre - margin, hits == samples ? 1 : centre + margin, samples};
}

Estimate difference_estimate(std::uint64_t wins, std::uint64_t losses, std::uint64_t samples) {
  if (samples == 0) return {0, -1, 1, 0};
  const auto n = static_cast<double>(samples);
  const double won = static_cast<double>(wins) / n;
  const double lost = static_cast<double>(losses) / n;
  const double seen = (static_cast<double>(wins) - static_cast<double>(losses)) / n;
  const auto passes_score_test = [&](double difference) {
    // The likeliest share of losses, given this difference, is the root of a quadratic.
    const double b = (2 - seen) * difference - won - lost;
    const double c = -lost * difference * (1 - difference);
    const double likeliest_lost = (std::sqrt(std::max(b * b - 8 * c, 0.0)) - b) / 4;
    const double variance = (2 * likeliest_lost + difference * (1 - difference)) / n;
    return std::pow(seen - difference, 2) <= normal_quantile * normal_quantile * variance;
  };
  return {seen, interval_end(seen, -1, passes_score_test), interval_end(seen, 1, passes_score_test),
          samples};
}

Estimate mean_estimate(const Histogram& sample, double least, double most) {
  std::uint64_t samples = 0;
  for (const auto& entry : sample) samples += entry.second;
  if (samples == 0) return {least, least, most, 0};
  const auto n = static_cast<double>(samples);
  const auto moment = [&](double centre, int power) {
    double sum = 0;
    for (const auto& [number, count] : sample) {
      sum += static_cast<double>(count) * std::pow(number - centre, power);
    }
    return sum / n;
  };
  const double mean = moment(0, 1);
  const double variance = moment(mean, 2);
  // Cochran's rule for when a mean is close enough to normal, as Sugden, Smith and Jones refined
  // it.
  const bool is_near_normal =
      sample.size() > 1 && n > 28 + 25 * std::pow(moment(mean, 3), 2) / std::pow(variance, 3);
  if (!is_near_normal) {
    return {mean, bounded_mean_end(sample, mean, least), bounded_mean_end(sample, mean, most),
            samples};
  }
  const double t = quantile(boost::math::students_t(n - 1), (1 + confidence_level) / 2);
  const double margin = t * std::sqrt(variance / (n - 1));
  return {mean, std::max(mean - margin, least), std::min(mean + margin, most), samples};
}

}  // namespace solve
