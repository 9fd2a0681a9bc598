// Mixed strategies with whole weights, so that what they guarantee can be worked out exactly.
#pragma once

#include <cstdint>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

namespace solve::matrix {

/// A pure strategy, numbered as its game likes.
using PureStrategy = std::uint64_t;

using Rational = boost::multiprecision::cpp_rational;

/// The nearest double.
double real(const Rational& number);

struct Mixture {
  std::vector<PureStrategy> strategies;
  /// Each is positive, and their sum is `total`.
  std::vector<std::int64_t> weights;
  std::int64_t total = 0;

  /// Recovers the fractions that a linear program has rounded, if their common denominator is
  /// modest. If not, it rounds each probability to twelve places. Unplayed strategies are left out.
  static Mixture near(const std::vector<PureStrategy>& strategies,
                      const std::vector<double>& probabilities);
};

}  // namespace solve::matrix
