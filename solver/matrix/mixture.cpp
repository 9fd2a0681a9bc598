#include "solver/matrix/mixture.hpp"

#include <cmath>
#include <utility>

namespace solve::matrix {
namespace {

constexpr double rounding_error = 2e-12;
constexpr std::int64_t finest_scale = 1'000'000'000'000;
constexpr double largest_recovered_scale = 1e9;

/// The first denominator of the continued fraction of `number` that comes within `error` of it.
double denominator_of(double number, double error) {
  double previous = 0;
  double denominator = 1;
  double rest = number - std::floor(number);
  while (std::abs(number - std::round(number * denominator) / denominator) > error && rest > 0 &&
         denominator <= largest_recovered_scale) {
    const double term = std::floor(1 / rest);
    rest = 1 / rest - term;
    previous = std::exchange(denominator, term * denominator + previous);
  }
  return denominator;
}

std::int64_t common_scale(const std::vector<double>& probabilities) {
  double scale = 1;
  for (const double probability : probabilities) {
    if (probability <= 0) continue;
    scale *= denominator_of(probability * scale, rounding_error * scale);
    if (scale > largest_recovered_scale) return finest_scale;
  }
  return std::llround(scale);
}

}  // namespace

double real(const Rational& number) { return number.convert_to<double>(); }

Mixture Mixture::near(const std::vector<PureStrategy>& strategies,
                      const std::vector<double>& probabilities) {
  const auto scale = static_cast<double>(common_scale(probabilities));
  Mixture mixture;
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    const std::int64_t weight = std::llround(probabilities[i] * scale);
    if (weight <= 0 || probabilities[i] <= rounding_error) continue;
    mixture.strategies.push_back(strategies[i]);
    mixture.weights.push_back(weight);
    mixture.total += weight;
  }
  return mixture;
}

}  // namespace solve::matrix
