#pragma once

#include <map>
#include <memory>
#include <vector>

#include "solver/analysis/error_room.hpp"
#include "solver/analysis/play_statistics.hpp"
#include "solver/api/solver.hpp"

namespace solve {

/// Works out what the measures of one position share, each part when it is first needed.
class Measurer {
 public:
  Measurer(Solver& solver, const State& root, const Question& question, Budget budget)
      : solver_(solver), root_(root), question_(question), budget_(std::move(budget)) {}

  const AnyGame& game() const { return solver_.game(); }
  const SolvedGraph& graph();
  const ErrorRoom& room();
  const PlayStatistics& play(double slip);
  /// Each move with its value for the player who makes it, best first.
  const std::vector<ScoredMove>& openings();
  /// The first player's value if the second may take over the first's side after the first turn.
  /// Nothing for a finished game.
  std::optional<Value> value_with_swap();

 private:
  std::vector<ScoredMove> proved_moves(const State& state);

  Solver& solver_;
  State root_;
  Question question_;
  Budget budget_;
  std::unique_ptr<SolvedGraph> graph_;
  std::unique_ptr<ErrorRoom> room_;
  std::map<double, PlayStatistics> play_;
  std::optional<std::vector<ScoredMove>> openings_;
};

}  // namespace solve
