// The front door of the odds engine.
#pragma once

#include <memory>

#include "solver/base/budget.hpp"
#include "solver/base/replacement.hpp"
#include "solver/odds/choices.hpp"
#include "solver/odds/decision.hpp"

namespace solve::odds {

class OddsStrategy;
class OddsTable;

inline constexpr double default_precision = 1e-9;

struct OddsSettings {
  double precision = default_precision;
  /// A table of the same work that is already there is resumed.
  std::optional<std::string> save_path{};
  Replace replace = Replace::only_the_same;
  std::optional<std::string> load_path{};
  /// For tests, which cut small games into parts: see PartFinder.
  std::optional<Node> part_size{};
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
  ~OddsSolver();

  const ChanceGame& game() const { return game_; }
  bool is_complete() const { return is_complete_; }
  /// Null if it was stopped before all positions were found.
  const OddsTable* table() const { return table_.get(); }
  /// Each counts once with its images under the symmetry. 0 without a table.
  std::uint64_t position_count() const;

  /// For later questions, which may need some work of their own: see OddsStrategy::decide.
  void renew(const Budget& budget);

  /// Throws InputError for a position that is not in a loaded table.
  PositionOdds odds_of(const State& state, Names names = Names::given);
  /// Only the position's own odds, from the table, which there must be.
  Interval bounds_of(const State& state) const;
  /// The strategy alone, which is quicker since it needs no names. For an unfinished position of a
  /// complete solve. Also throws Stopped.
  Decision decide(const State& state);
  /// As exact_value.
  std::optional<std::string> exact_odds_of(const State& state) const;
  /// Without chance: best play to the end. Empty if the puzzle has no solution, or after a stop.
  std::vector<std::string> best_line(State state);

 private:
  void solve(const State& root, const OddsSettings& settings);
  Node node_of(const State& state) const;

  const ChanceGame& game_;
  Budget budget_;
  std::unique_ptr<OddsTable> table_;
  std::unique_ptr<OddsStrategy> strategy_;
  bool is_complete_ = false;
};

/// Bounds on how much worse `own` is than `best`.
Interval mistake_cost(Interval own, Interval best, Goal goal);

}  // namespace solve::odds
