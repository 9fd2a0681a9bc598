#include "solver/analysis/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace solve {

Estimate share_estimate(std::uint64_t hits, std::uint64_t samples) {
  if (samples == 0) return {0, 0, 1, 0};
  constexpr double z = 1.959963984540054;  // the normal quantile for confidence_level
  const auto n = static_cast<double>(samples);
  const double share = static_cast<double>(hits) / n;
  const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double margin =
      z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {share, hits == 0 ? 0 : centre - margin, hits == samples ? 1 : centre + margin, samples};
}

Estimate mean_estimate(const std::vector<double>& samples) {
  const auto n = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / std::max(n, 1.0);
  double margin = std::numeric_limits<double>::infinity();
  if (samples.size() > 1) {
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    const double t = quantile(boost::math::students_t(n - 1), (1 + confidence_level) / 2);
    margin = t * std::sqrt(squares / (n - 1) / n);
  }
  return {mean, mean - margin, mean + margin, samples.size()};
}

}  // namespace solve
