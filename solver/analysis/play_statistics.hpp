#pragma once

#include "solver/analysis/solved_graph.hpp"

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

}  // namespace solve
