#pragma once

#include <map>
#include <memory>
#include <vector>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/analysis/measures/error_room.hpp"
#include "solver/api/solver.hpp"

namespace solve {

/// Exact expectations over all games from the root, whose mover is the first player.
struct PlayStatistics {
  double first_wins = 0;
  double second_wins = 0;
  double draws = 0;
  /// In plies.
  double length = 0;
  /// The legal moves of all turns together.
  double moves_offered = 0;

  double advantage() const { return first_wins - second_wins; }
  double branching() const { return length > 0 ? moves_offered / length : 0; }
};

/// Both sides play a uniformly random legal move with probability `slip`, and otherwise one of the
/// best moves (see best_play.hpp), each as likely. So 1 is random play, and 0 perfect play.
PlayStatistics play_statistics(const SolvedGraph& graph, double slip);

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
