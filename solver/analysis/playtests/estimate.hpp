// Figures drawn from a sample. They are never values: each has its sample size and interval.
#pragma once

#include <cstdint>
#include <map>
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

struct PlaytestResult {
  /// Fewer than the match has, if the budget expired: the games before the first unfinished one.
  /// Counting later ones that had finished would favour short games.
  std::uint64_t games = 0;
  bool complete = true;
  /// A mean needs two samples, and is otherwise left out.
  NamedEstimates figures{};
  /// The share of all games that ended in each way.
  NamedEstimates endings{};
  /// By seat, in a game for two.
  std::vector<std::string> players{};
};

/// How many times each number was seen.
using Histogram = std::map<double, std::uint64_t>;

/// A share with Wilson's score interval, which does not shrink to a point at 0 and 1.
Estimate share_estimate(std::uint64_t hits, std::uint64_t samples);

/// The share of wins less the share of losses in one sample, with Tango's score interval
/// (Statistics in Medicine 17, 1998). The other samples are neither wins nor losses.
Estimate difference_estimate(std::uint64_t wins, std::uint64_t losses, std::uint64_t samples);

/// The mean of numbers that can only lie from `least` to `most`. The interval is Student's where
/// the sample is large enough for its skew. Otherwise it is a wider one, which allows for numbers
/// anywhere in that range that the sample happened to miss.
Estimate mean_estimate(const Histogram& sample, double least, double most);

}  // namespace solve
