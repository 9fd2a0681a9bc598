// The games of one pairing, to which more can be added at any time.
#pragma once

#include <functional>
#include <set>

#include "solver/analysis/playtests/estimate.hpp"
#include "solver/analysis/playtests/games.hpp"

namespace solve {

/// A game that repeats an earlier one move for move is not counted again: it is no new evidence.
class Series {
 public:
  /// Plays the game of that number, whose value is for the side that the series is about.
  using Play = std::function<Played(std::uint64_t number, const Budget& budget)>;

  explicit Series(Play play) : play_(std::move(play)) {}

  /// Plays so many more games. When the budget expires, it counts those before the first unfinished
  /// one, and throws Stopped.
  void extend(std::uint64_t games, const Budget& budget);
  /// Counts a game that was played elsewhere.
  void add(Played game);

  std::uint64_t played() const { return played_; }
  std::uint64_t distinct() const { return seen_.size(); }
  /// By the clock.
  double seconds() const { return seconds_; }
  /// The first few distinct games.
  const std::vector<Played>& first_games() const { return first_games_; }

  /// Wins are 1, losses -1, and all other games 0.
  const Histogram& results() const { return results_; }
  /// Of the games that ended.
  const Histogram& lengths() const { return lengths_; }
  Estimate advantage() const;
  Estimate draws() const { return share(draws_); }
  Estimate cut_off() const { return share(cut_off_); }
  NamedEstimates endings() const;

 private:
  Estimate share(std::uint64_t games) const;

  Play play_;
  std::uint64_t played_ = 0;
  double seconds_ = 0;
  std::set<std::uint64_t> seen_;
  std::vector<Played> first_games_;
  Histogram results_;
  Histogram lengths_;
  std::uint64_t draws_ = 0;
  std::uint64_t cut_off_ = 0;
  std::map<std::string, std::uint64_t> endings_;
};

}  // namespace solve
