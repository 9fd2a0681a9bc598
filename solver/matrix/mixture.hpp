// Mixed strategies with whole weights, so that what they guarantee can be worked out exactly.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace solve::matrix {

/// A pure strategy, numbered as its game likes.
using Strategy = std::uint64_t;

/// In lowest terms, with a positive denominator.
class Fraction {
 public:
  Fraction(std::int64_t numerator = 0, std::int64_t denominator = 1);

  std::int64_t numerator() const { return numerator_; }
  std::int64_t denominator() const { return denominator_; }
  double real() const {
    return static_cast<double>(numerator_) / static_cast<double>(denominator_);
  }

  friend bool operator==(const Fraction&, const Fraction&) = default;
  friend std::strong_ordering operator<=>(const Fraction& a, const Fraction& b);

 private:
  std::int64_t numerator_;
  std::int64_t denominator_;
};

/// a - b, rounded only once it is worked out.
double difference(const Fraction& a, const Fraction& b);

struct Mixture {
  std::vector<Strategy> strategies;
  /// Each is positive, and their sum is `total`.
  std::vector<std::int64_t> weights;
  std::int64_t total = 0;

  /// Recovers the fractions that a linear program has rounded, if their common denominator is
  /// modest. If not, it rounds each probability to twelve places. Unplayed strategies are left out.
  static Mixture near(const std::vector<Strategy>& strategies,
                      const std::vector<double>& probabilities);
};

}  // namespace solve::matrix
