// Figures drawn from a sample. They are never values: each has its sample size and interval.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace solve {

inline constexpr double confidence_level = 0.95;

struct Estimate {
  double estimate = 0;
  double low = 0;
  double high = 0;
  std::uint64_t samples = 0;
};

using NamedEstimates = std::vector<std::pair<std::string, Estimate>>;

/// A share with Wilson's interval, which stays honest near 0 and 1.
Estimate share_estimate(std::uint64_t hits, std::uint64_t samples);

/// A mean with Student's interval. It needs two samples; with fewer the interval is unbounded.
Estimate mean_estimate(const std::vector<double>& samples);

}  // namespace solve
