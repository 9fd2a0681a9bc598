// Counts of games, and the estimates that they give.
#pragma once

#include "solver/analysis/playtests/estimate.hpp"
#include "solver/analysis/playtests/games.hpp"

namespace solve {

/// `running` intervals may be read at any time, and `fixed` ones after a set number of games.
enum class Intervals : std::uint8_t { fixed, running };

/// Games that share a network are not independent. So each interval is widened by as much as the
/// networks differ.
class Tally {
 public:
  explicit Tally(Intervals intervals) : intervals_(intervals) {}

  void add(const Played& played);
  std::uint64_t games() const { return all_.games; }

  /// Wins less losses. Only a running interval takes another chance of error.
  Estimate advantage(double error = 1 - confidence_level) const;
  /// A forecast of a running interval, if the same networks go on to so many times the games.
  Estimate advantage_after(std::uint64_t times) const;
  /// Without a value, the share of the games that were cut off.
  Estimate share(std::optional<Value> value) const;
  /// Of the games that ended.
  Estimate length(int max_plies) const;
  std::optional<int> shortest() const;
  NamedEstimates endings() const;

 private:
  struct Counts {
    void add(const Played& played);
    std::uint64_t with(std::optional<Value> value) const;
    /// Wins are 1, losses -1, and all other games 0.
    Histogram results() const;

    std::uint64_t games = 0;
    /// By Value.
    std::array<std::uint64_t, 3> values{};
    Histogram lengths{};
    std::map<std::string, std::uint64_t> endings{};
  };
  using Sample = std::function<Histogram(const Counts&)>;

  Estimate share_of(const std::function<std::uint64_t(const Counts&)>& hits) const;
  Estimate widened(Estimate estimate, const Sample& sample, double least, double most,
                   double error = 1 - confidence_level, std::uint64_t times = 1) const;

  Intervals intervals_;
  Counts all_;
  /// Of the games in which each network took part.
  std::array<Counts, networks_for_estimates> by_network_{};
};

}  // namespace solve
