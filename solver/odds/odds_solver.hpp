// The front door of the odds engine.
#pragma once

#include "solver/base/replacement.hpp"
#include "solver/odds/choices.hpp"
#include "solver/odds/iteration.hpp"
#include "solver/odds/strategy.hpp"

namespace solve::odds {

struct OddsSettings {
  double precision = default_precision;
  /// A table of the same work that is already there is resumed.
  std::optional<std::string> save_path{};
  Replace replace = Replace::only_the_same;
  std::optional<std::string> load_path{};
};

/// All odds are for the player to move.
struct PositionOdds {
  /// The notation of the strategy's choice, or of its move after each outcome if it has any to
  /// make.
  std::vector<std::string> best_moves() const;

  State state;
  std::optional<GameEnd> end{};
  Interval odds{};
  std::vector<NamedChoice> choices{};
  /// The strategy's choice. Nothing at the end of the game, or if the solve was stopped.
  std::optional<std::size_t> best{};
};

/// For one thread.
class OddsSolver {
 public:
  /// Solves all that play can reach from the root, or from a loaded table's own position. If the
  /// budget expires, it keeps the bounds that it has. The game must outlive it.
  OddsSolver(const ChanceGame& game, const State& root, const OddsSettings& settings,
             const Budget& budget);
  OddsSolver(const OddsSolver&) = delete;
  OddsSolver& operator=(const OddsSolver&) = delete;
  ~OddsSolver() = default;

  const ChanceGame& game() const { return game_; }
  bool is_complete() const { return is_complete_; }
  /// Null if it was stopped before all positions were found.
  const OddsTable* table() const { return table_ ? &*table_ : nullptr; }

  /// Throws InputError for a position that is not in a loaded table.
  PositionOdds odds_of(const State& state);
  /// As exact_value.
  std::optional<std::string> exact_odds_of(const State& state) const;
  /// Without chance: best play to the end. Empty if the puzzle has no solution, or after a stop.
  std::vector<std::string> best_line(State state);

 private:
  void solve(const State& root, const OddsSettings& settings);

  const ChanceGame& game_;
  Budget budget_;
  std::optional<OddsTable> table_;
  std::optional<OddsStrategy> strategy_;
  bool is_complete_ = false;
};

/// Bounds on how much worse `own` is than `best`.
Interval mistake_cost(Interval own, Interval best, Goal goal);

}  // namespace solve::odds
