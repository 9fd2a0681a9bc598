#include "solver/analysis/playtests/tally.hpp"

#include <cmath>

#include <boost/math/distributions/students_t.hpp>

#include "solver/analysis/playtests/confidence_sequence.hpp"

namespace solve {
namespace {

/// The sum of that power of a sample's numbers.
double power_sum(const Histogram& sample, int power) {
  double sum = 0;
  for (const auto& [number, count] : sample)
    sum += static_cast<double>(count) * std::pow(number, power);
  return sum;
}

/// The variance that the choice of networks adds to the mean of a sample, by the jackknife: how far
/// the mean moves when the games of one network are left out. Luck alone would move it too, and
/// only the share `luck_kept` of that is counted.
double variance_from_networks(const Histogram& all, std::span<const Histogram> by_network,
                              double luck_kept) {
  const double games = power_sum(all, 0);
  const double sum = power_sum(all, 1);
  const double mean = sum / games;
  const double variance_of_a_game = power_sum(all, 2) / games - mean * mean;
  double excess = 0;
  for (const Histogram& own : by_network) {
    const double others = games - power_sum(own, 0);
    if (others == 0) return 0;
    excess += std::pow((sum - power_sum(own, 1)) / others - mean, 2) -
              (1 - luck_kept) * variance_of_a_game * (1 / others - 1 / games);
  }
  return std::max(excess * (1 - 1.0 / static_cast<double>(by_network.size())), 0.0);
}

}  // namespace

void Tally::Counts::add(const Played& played) {
  ++games;
  if (!played.value) return;
  ++values[static_cast<int>(*played.value)];
  ++lengths[played.plies];
  if (!played.ending.empty()) ++endings[played.ending];
}

std::uint64_t Tally::Counts::with(std::optional<Value> value) const {
  return value ? values[static_cast<int>(*value)] : games - values[0] - values[1] - values[2];
}

Histogram Tally::Counts::results() const {
  return {
      {-1, with(Value::loss)}, {0, with(Value::draw) + with(std::nullopt)}, {1, with(Value::win)}};
}

void Tally::add(const Played& played) {
  all_.add(played);
  if (!played.networks) return;
  const auto [one, other] = *played.networks;
  by_network_[one].add(played);
  if (other != one) by_network_[other].add(played);
}

Estimate Tally::widened(Estimate estimate, const Sample& sample, double least, double most,
                        double error, std::uint64_t times) const {
  std::array<Histogram, networks_for_estimates> by_network;
  std::ranges::transform(by_network_, by_network.begin(), sample);
  const auto took_part = [](const Counts& counts) { return counts.games > 0; };
  if (estimate.samples == 0 || std::ranges::none_of(by_network_, took_part)) return estimate;
  // A running interval is read many times, and so has more chances to miss.
  const double tail = error / (intervals_ == Intervals::running ? 4 : 2);
  const double t = quantile(boost::math::students_t(networks_for_estimates - 1), 1 - tail);
  // The interval already allows for luck. But with so few networks, their part is hard to tell from
  // it, and an interval that kept none would miss too often.
  const double luck_kept = 0.5 / static_cast<double>(times);
  const double margin = t * std::sqrt(variance_from_networks(sample(all_), by_network, luck_kept));
  if (margin == 0) return estimate;
  const double mean = estimate.estimate;
  return {mean, std::max(mean - std::hypot(mean - estimate.low, margin), least),
          std::min(mean + std::hypot(estimate.high - mean, margin), most), estimate.samples};
}

Estimate Tally::advantage(double error) const {
  return widened(intervals_ == Intervals::running
                     ? running_estimate(all_.results(), -1, 1, error)
                     : difference_estimate(all_.with(Value::win), all_.with(Value::loss), games()),
                 &Counts::results, -1, 1, error);
}

Estimate Tally::advantage_after(std::uint64_t times) const {
  Histogram results = all_.results();
  for (auto& [result, count] : results) count *= times;
  return widened(running_estimate(results, -1, 1), &Counts::results, -1, 1, 1 - confidence_level,
                 times);
}

Estimate Tally::share_of(const std::function<std::uint64_t(const Counts&)>& hits) const {
  const auto sample = [&](const Counts& counts) {
    return Histogram{{0, counts.games - hits(counts)}, {1, hits(counts)}};
  };
  return widened(intervals_ == Intervals::running ? running_estimate(sample(all_), 0, 1)
                                                  : share_estimate(hits(all_), games()),
                 sample, 0, 1);
}

Estimate Tally::share(std::optional<Value> value) const {
  return share_of([&](const Counts& counts) { return counts.with(value); });
}

Estimate Tally::length(int max_plies) const {
  return widened(intervals_ == Intervals::running ? running_estimate(all_.lengths, 0, max_plies)
                                                  : mean_estimate(all_.lengths, 0, max_plies),
                 &Counts::lengths, 0, max_plies);
}

std::optional<int> Tally::shortest() const {
  if (all_.lengths.empty()) return std::nullopt;
  return static_cast<int>(all_.lengths.begin()->first);
}

NamedEstimates Tally::endings() const {
  NamedEstimates shares;
  for (const auto& entry : all_.endings) {
    shares.emplace_back(entry.first, share_of([&](const Counts& counts) {
                          const auto found = counts.endings.find(entry.first);
                          return found == counts.endings.end() ? 0 : found->second;
                        }));
  }
  return shares;
}

}  // namespace solve
