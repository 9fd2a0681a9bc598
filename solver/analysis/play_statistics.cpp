#include "solver/analysis/play_statistics.hpp"

#include <algorithm>

namespace solve {

PlayStatistics play_statistics(const SolvedGraph& graph, double slip) {
  std::vector<PlayStatistics> from(graph.size());
  for (const NodeId node : graph.order()) {
    PlayStatistics& own = from[node];
    const Outcome outcome = graph.outcome(node);
    const std::span<const NodeId> moves = graph.moves(node);
    if (moves.empty()) {
      (outcome.is_win() ? own.first_wins : outcome.is_loss() ? own.second_wins : own.draws) = 1;
      continue;
    }
    const auto is_best = [&](NodeId next) { return graph.outcome(next).for_mover() == outcome; };
    const double as_slip = slip / static_cast<double>(moves.size());
    const double as_best = (1 - slip) / static_cast<double>(std::ranges::count_if(moves, is_best));
    own.length = 1;
    own.moves_offered = static_cast<double>(moves.size());
    for (const NodeId next : moves) {
      const double chance = as_slip + (is_best(next) ? as_best : 0);
      own.first_wins += chance * from[next].second_wins;
      own.second_wins += chance * from[next].first_wins;
      own.draws += chance * from[next].draws;
      own.length += chance * from[next].length;
      own.moves_offered += chance * from[next].moves_offered;
    }
  }
  return from[0];
}

}  // namespace solve
