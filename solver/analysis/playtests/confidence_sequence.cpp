// By betting (Waudby-Smith and Ramdas, 2024). A gambler who bets that numbers will exceed their
// true mean plays a fair game, and by Ville's inequality ever multiplies the stake by K with a
// chance of at most 1/K. So a candidate mean against which the gambler has won that much is ruled
// out.
#include "solver/analysis/playtests/confidence_sequence.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "solver/analysis/playtests/interval_end.hpp"

namespace solve {
namespace {

/// The end of the interval that lies towards `limit`.
double running_bound(const Histogram& sample, double mean, double limit, double error) {
  // The stake is split among gamblers, who each risk one share of their wealth on every number.
  constexpr std::array shares = {0.95, 0.6, 0.35, 0.2, 0.11, 0.06, 0.025};
  const auto is_ruled_out = [&](double candidate) {
    double wealth = 0;
    for (const double share : shares) {
      double growth = 0;
      for (const auto& [number, count] : sample) {
        growth += static_cast<double>(count) *
                  std::log1p(share * (number - candidate) / (candidate - limit));
      }
      wealth += std::exp(growth) / shares.size();
    }
    return wealth * error >= 1;
  };
  return interval_end(mean, limit, [&](double candidate) { return !is_ruled_out(candidate); });
}

}  // namespace

Estimate running_estimate(const Histogram& sample, double least, double most, double error) {
  std::uint64_t samples = 0;
  double sum = 0;
  for (const auto& [number, count] : sample) {
    samples += count;
    sum += number * static_cast<double>(count);
  }
  if (samples == 0) return {std::midpoint(least, most), least, most, 0};
  const double mean = sum / static_cast<double>(samples);
  return {mean, running_bound(sample, mean, least, error / 2),
          running_bound(sample, mean, most, error / 2), samples};
}

}  // namespace solve
