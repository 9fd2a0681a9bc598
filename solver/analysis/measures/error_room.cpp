#include "solver/analysis/measures/error_room.hpp"

#include <algorithm>
#include <limits>

namespace solve {
namespace {

constexpr NodeId unreached = std::numeric_limits<NodeId>::max();

}  // namespace

void require_a_winner(Outcome outcome) {
  if (!outcome.is_draw()) return;
  throw Inapplicable(
      "this measure needs a game that one side wins, and this one is a draw; "
      "`playtest` shows how it goes in practice");
}

ErrorRoom::ErrorRoom(const SolvedGraph& graph)
    : graph_(graph),
      reached_from_(graph.size(), unreached),
      is_only_move_(graph.size()),
      ideas_(graph.size(), unreached) {
  require_a_winner(graph.outcome(0));
  reached_from_[0] = 0;
  for (std::size_t i = 0; i < arising_.size(); ++i) {
    const NodeId node = arising_[i];
    for (const Edge move : graph.edges(node)) {
      if (!keeps_the_win(node, move) || reached_from_[move.next] != unreached) continue;
      reached_from_[move.next] = node;
      arising_.push_back(move.next);
    }
    if (graph.outcome(node).is_win() && !graph.moves(node).empty()) judge_turn(node);
  }
}

void ErrorRoom::judge_turn(NodeId node) {
  ++winner_turns_;
  const auto moves = graph_.edges(node);
  if (std::ranges::count(moves, moves.front()) == std::ssize(moves)) return;
  choices_.push_back(node);

  const auto wins = [&](Edge move) { return keeps_the_win(node, move); };
  const Edge first = *std::ranges::find_if(moves, wins);
  const auto is_another_win = [&](Edge move) { return move != first && wins(move); };
  is_only_move_[node] = std::ranges::none_of(moves, is_another_win);
  if (is_only_move_[node]) ++only_moves_;
  const auto is_another_idea = [&](Edge move) {
    return is_another_win(move) && idea_of(move.next) != idea_of(first.next);
  };
  if (std::ranges::none_of(moves, is_another_idea)) ++only_ideas_;
}

NodeId ErrorRoom::idea_of(NodeId node) {
  if (ideas_[node] == unreached) {
    ideas_[node] =
        first_with_idea_.try_emplace(graph_.game().idea(graph_.state(node)), node).first->second;
  }
  return ideas_[node];
}

int ErrorRoom::forced_only_moves() const {
  std::vector<int> forced(graph_.size());
  for (const NodeId node : graph_.order()) {
    if (reached_from_[node] == unreached || graph_.moves(node).empty()) continue;
    const bool winner = graph_.outcome(node).is_win();
    int later = winner ? std::numeric_limits<int>::max() : 0;
    for (const Edge move : graph_.edges(node)) {
      if (!keeps_the_win(node, move)) continue;
      later = winner ? std::min(later, forced[move.next]) : std::max(later, forced[move.next]);
    }
    forced[node] = later + (is_only_move_[node] ? 1 : 0);
  }
  return forced[0];
}

double ErrorRoom::survival(double slip) const {
  // Kept apart by who moves, so that a move that throws the win away reads 0 without a branch.
  std::vector<double> at_winners_turn(graph_.size());
  std::vector<double> at_losers_turn(graph_.size());
  for (const NodeId node : graph_.order()) {
    if (reached_from_[node] == unreached) continue;
    const auto moves = graph_.edges(node);
    if (graph_.outcome(node).is_loss()) {
      double least = 1;
      for (const auto [next, turn] : moves) {
        least = std::min(least, (turn == Turn::stays ? at_losers_turn : at_winners_turn)[next]);
      }
      at_losers_turn[node] = least;
      continue;
    }
    double safest = 0;
    double sum = 0;
    for (const auto [next, turn] : moves) {
      const double chance = (turn == Turn::stays ? at_winners_turn : at_losers_turn)[next];
      safest = std::max(safest, chance);
      sum += chance;
    }
    at_winners_turn[node] =
        moves.empty() ? 1 : (1 - slip) * safest + slip * sum / static_cast<double>(moves.size());
  }
  return graph_.outcome(0).is_loss() ? at_losers_turn[0] : at_winners_turn[0];
}

std::optional<double> ErrorRoom::success_of(
    const std::function<bool(const State& from, const State& to)>& prefers) const {
  if (choices_.empty()) return std::nullopt;
  double total = 0;
  for (const NodeId node : choices_) {
    double preferred = 0;
    double preferred_wins = 0;
    double wins = 0;
    for (const Edge move : graph_.edges(node)) {
      const double win = keeps_the_win(node, move) ? 1 : 0;
      wins += win;
      if (!prefers(graph_.state(node), graph_.state(move.next))) continue;
      preferred += 1;
      preferred_wins += win;
    }
    total += preferred > 0 ? preferred_wins / preferred
                           : wins / static_cast<double>(graph_.moves(node).size());
  }
  return total / static_cast<double>(choices_.size());
}

std::optional<SecondOption> ErrorRoom::nearest_second_option() const {
  const auto found =
      std::ranges::find_if(choices_, [&](NodeId node) { return !is_only_move_[node]; });
  if (found == choices_.end()) return std::nullopt;
  std::vector<NodeId> path;
  for (NodeId node = *found; node != 0; node = reached_from_[node]) path.push_back(node);

  // The path runs through classes, and the line must run through real positions.
  const AnyGame& game = graph_.game();
  SecondOption second{{}, graph_.root(), {}};
  const auto move_to = [&](NodeId next) {
    const std::vector<NamedMove> moves = named_moves(game, second.position);
    return *std::ranges::find(moves, graph_.state(next),
                              [&](const NamedMove& move) { return game.least_image(move.next); });
  };
  std::ranges::reverse(path);
  for (const NodeId node : path) second.position = second.line.emplace_back(move_to(node)).next;
  for (const Edge move : graph_.edges(*found)) {
    if (keeps_the_win(*found, move)) second.moves.push_back(move_to(move.next));
  }
  std::ranges::sort(second.moves, {}, &NamedMove::name);
  const auto same = [](const NamedMove& a, const NamedMove& b) { return a.name == b.name; };
  second.moves.erase(std::unique(second.moves.begin(), second.moves.end(), same),
                     second.moves.end());
  second.moves.resize(2);
  return second;
}

}  // namespace solve
