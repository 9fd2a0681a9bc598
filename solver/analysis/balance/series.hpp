// The games of one pairing, to which more can be added at any time.
#pragma once

#include <functional>
#include <set>

#include "solver/analysis/playtests/tally.hpp"

namespace solve {

/// Without chance, a game that repeats an earlier one move for move is not counted again: it is no
/// new evidence. With chance it is, since it shows that those throws are likely.
class Series {
 public:
  /// Plays the game of that number, whose value is for the side that the series is about.
  using Play = std::function<Played(std::uint64_t number, const Budget& budget)>;

  Series(bool has_chance, Play play) : has_chance_(has_chance), play_(std::move(play)) {}

  /// Plays so many more games. When the budget expires, it counts those before the first unfinished
  /// one, and throws Stopped.
  void extend(std::uint64_t games, const Budget& budget);
  /// Counts a game that was played elsewhere.
  void add(Played game);

  std::uint64_t played() const { return played_; }
  /// By the clock.
  double seconds() const { return seconds_; }
  /// The first few that count.
  const std::vector<Played>& first_games() const { return first_games_; }
  const Tally& tally() const { return tally_; }
  /// Of the games in which one side had the better throws, for that side.
  const Tally& luckier_side() const { return luckier_side_; }

 private:
  bool has_chance_;
  Play play_;
  std::uint64_t played_ = 0;
  double seconds_ = 0;
  std::set<std::uint64_t> seen_;
  std::vector<Played> first_games_;
  Tally tally_{Intervals::running};
  Tally luckier_side_{Intervals::running};
};

}  // namespace solve
