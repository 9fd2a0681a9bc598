#include "solver/analysis/measures/measurer.hpp"

#include <algorithm>
#include <set>

#include "solver/base/parallel.hpp"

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

const SolvedGraph& Measurer::graph() {
  if (graph_) return *graph_;
  const Lease lease = solver_.lease(root_, budget_, {FullSolve::always});
  const Table& table = *lease.table;
  const Budget& budget = lease.budget;
  if (root_ == game().start() && table.counts()) {
    // The moves between the classes take about as much memory again as the classes.
    PositionGraph::require_room(2 * table.counts()->positions() / game().symmetry_count(), budget);
  }
  graph_ = std::make_unique<SolvedGraph>(game(), table, root_, budget);
  return *graph_;
}

const ErrorRoom& Measurer::room() {
  if (room_) return *room_;
  require_a_winner(solver_.lease(root_, budget_, {FullSolve::always}).table->probe(root_));
  const SolvedGraph& solved = graph();
  // A second thread sorts the graph meanwhile, which the measures of whole games will need.
  const bool has_an_order = game().can_loop() == false;
  parallel_each(has_an_order ? 2 : 1, [&](std::uint64_t part) {
    if (part == 0) room_ = std::make_unique<ErrorRoom>(solved);
    if (part == 1) solved.order();
  });
  return *room_;
}

const PlayStatistics& Measurer::play(double slip) {
  if (!play_.contains(slip)) {
    const PlayStatistics statistics = play_statistics(graph(), slip);
    play_[slip] = statistics;
  }
  return play_[slip];
}

const std::vector<ScoredMove>& Measurer::openings() {
  if (!openings_) openings_ = proved_moves(root_);
  return *openings_;
}

// The second player takes whichever side the first turn favours, so only a drawn turn holds. A turn
// that ends the game keeps its result, since nobody swaps then.
std::optional<Value> Measurer::value_with_swap() {
  if (openings().empty()) return std::nullopt;
  Value best = Value::loss;
  std::vector<ScoredMove> open = openings();
  std::set<State> seen = {root_};
  while (!open.empty()) {
    const auto [move, verdict] = std::move(open.back());
    open.pop_back();
    // After a drawn move that keeps the turn, the mover can hold the draw to the turn's end.
    if (game().result(move.next) || verdict.at_least == Value::draw) {
      best = std::max(best, verdict.at_least);
    } else if (move.turn == Turn::stays && verdict.at_least == Value::win &&
               seen.insert(move.next).second) {
      std::ranges::move(proved_moves(move.next), std::back_inserter(open));
    }
  }
  return best;
}

std::vector<ScoredMove> Measurer::proved_moves(const State& state) {
  Answer answer = solver_.ask(state, question_, budget_, {.line = false, .moves = true});
  const auto is_proved = [](const ScoredMove& one) { return one.verdict.value().has_value(); };
  if (!answer.complete || !std::ranges::all_of(answer.moves, is_proved)) {
    throw ResourceError(std::string("not every opening was proved; ") +
                        (question_.value_only ? "leave out --value-only"
                         : question_.depth    ? "raise --depth"
                                              : "raise --time"));
  }
  return std::move(answer.moves);
}

}  // namespace solve
