// How much room for error the winner of a solved game has. An option is a move up to symmetry.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/model/moves.hpp"

namespace solve {

/// A position in which the winner has two different ways to keep the win.
struct SecondOption {
  /// A shortest way there, on which the winner keeps the win.
  std::vector<NamedMove> line;
  State position;
  /// The first move of each of two options.
  std::vector<NamedMove> moves;
};

/// Throws Inapplicable, pointing to playtests, for a draw.
void require_a_winner(Outcome outcome);

/// Counts over the positions that arise when the winner keeps the win and the loser plays anything.
class ErrorRoom {
 public:
  explicit ErrorRoom(const SolvedGraph& graph);

  std::uint64_t winner_turns() const { return winner_turns_; }
  /// The winner's turns with at least two options.
  std::uint64_t choices() const { return choices_.size(); }
  /// The choices where exactly one option wins, or exactly one idea.
  std::uint64_t only_moves() const { return only_moves_; }
  std::uint64_t only_ideas() const { return only_ideas_; }

  /// The only-moves that the loser can force in one game, the winner avoiding them.
  int forced_only_moves() const;
  /// The chance that the winner never loses the win, playing a random move with probability `slip`
  /// and otherwise the safest, against the loser who makes that chance least.
  double survival(double slip) const;

  /// How often, over the choices, a random move among those that `prefers` accepts keeps the win.
  /// Where it accepts none, any move is played. Nothing if there is no choice.
  std::optional<double> success_of(
      const std::function<bool(const State& from, const State& to)>& prefers) const;

  std::optional<SecondOption> nearest_second_option() const;

 private:
  bool keeps_the_win(NodeId from, Edge move) const {
    return graph_.outcome(from).is_loss() ||
           backed_up(graph_.outcome(move.next).value(), move.turn) == Value::win;
  }
  void judge_turn(NodeId node);
  /// The first node met that is the same idea.
  NodeId idea_of(NodeId node);

  const SolvedGraph& graph_;
  /// Breadth first, with the node that each was first reached from.
  std::vector<NodeId> arising_ = {0};
  std::vector<NodeId> reached_from_;
  std::vector<NodeId> choices_;
  std::vector<bool> is_only_move_;
  std::vector<NodeId> ideas_;
  boost::unordered_flat_map<State, NodeId, ByBytes, ByBytes> first_with_idea_;
  std::uint64_t winner_turns_ = 0;
  std::uint64_t only_moves_ = 0;
  std::uint64_t only_ideas_ = 0;
};

}  // namespace solve
