// A check returns if the game passes, and otherwise throws.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <vector>

#include "solver/conformance/suite.hpp"
#include "solver/model/table.hpp"

namespace solve::conformance {

/// Thrown by a check that does not apply, with the reason.
class Skipped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Subject {
  const AnyGame& game;
  const ConformanceSettings& settings;
  const Budget& budget;
  /// The whole game in hashed storage, solved without optional help, once a check has needed it.
  std::unique_ptr<Table> reference{};
  mutable std::vector<std::vector<State>> kept_games{};

  /// One of the seeded random games, position by position. Only the first few are kept, so that
  /// their number costs no memory.
  std::vector<State> random_game(int number) const;
  /// The positions of all those games. It obeys the budget's time.
  void each_position(const std::function<void(const State&)>& visit) const;

  void require(bool holds, const State& state, const std::string& fault) const {
    if (!holds) throw std::runtime_error("in '" + game.format(state) + "': " + fault);
  }
};

/// Solves the reference table if need be. Throws Skipped if the game is too large.
const Table& reference(Subject& subject);
/// The budget, less the memory of the reference table.
Budget free_budget(const Subject& subject);

void play_goes_on(Subject& subject);
void notation_round_trips(Subject& subject);
void moves_are_named(Subject& subject);
void symmetries_commute(Subject& subject);
void keys_agree(Subject& subject);
void stages_and_loops(Subject& subject);
void turns_agree(Subject& subject);
void margins_agree(Subject& subject);
void search_hooks_agree(Subject& subject);
void leads_are_in_range(Subject& subject);

void values_follow_from_moves(Subject& subject);
void counts_agree(Subject& subject);
void ranking_round_trips(Subject& subject);
void fast_solvers_agree(Subject& subject);
void search_agrees(Subject& subject);
void havens_hold(Subject& subject);

}  // namespace solve::conformance
