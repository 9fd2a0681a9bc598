#include "solver/analysis/play_statistics.hpp"

#include <algorithm>

namespace solve {

PlayStatistics play_statistics(const SolvedGraph& graph, double slip) {
  std::vector<PlayStatistics> from(graph.size());
  const bool has_scores = graph.game().has_margin();
  std::vector<int> margins(has_scores ? graph.size() : 0);
  const auto margin_of = [&](Edge move) { return backed_up(margins[move.next], move.turn); };
  for (const NodeId node : graph.order()) {
    PlayStatistics& own = from[node];
    const Outcome outcome = graph.outcome(node);
    const auto moves = graph.edges(node);
    if (moves.empty()) {
      (outcome.is_win() ? own.first_wins : outcome.is_loss() ? own.second_wins : own.draws) = 1;
      if (has_scores) margins[node] = graph.game().margin(graph.state(node));
      continue;
    }
    if (has_scores) margins[node] = margin_of(std::ranges::max(moves, {}, margin_of));
    const auto is_best = [&](Edge move) {
      return has_scores ? margin_of(move) == margins[node] : graph.worth(move) == outcome;
    };
    const double as_slip = slip / static_cast<double>(moves.size());
    const double as_best = (1 - slip) / static_cast<double>(std::ranges::count_if(moves, is_best));
    own.length = 1;
    own.moves_offered = static_cast<double>(moves.size());
    for (const Edge move : moves) {
      const double chance = as_slip + (is_best(move) ? as_best : 0);
      const PlayStatistics& later = from[move.next];
      const bool stays = move.turn == Turn::stays;
      own.first_wins += chance * (stays ? later.first_wins : later.second_wins);
      own.second_wins += chance * (stays ? later.second_wins : later.first_wins);
      own.draws += chance * later.draws;
      own.length += chance * later.length;
      own.moves_offered += chance * later.moves_offered;
    }
  }
  return from[0];
}

}  // namespace solve
