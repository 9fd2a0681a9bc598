// Real positions and the moves between them. Storage keys play no part here.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "solver/model/table.hpp"
#include "solver/strategy/strategy.hpp"

namespace solve {

using NodeId = std::uint32_t;

struct Edge {
  NodeId next;
  Turn turn;

  friend bool operator==(Edge, Edge) = default;
};

/// The positions that can be reached from a root, which is node 0.
class PositionGraph {
 public:
  struct Walk {
    /// One node for each class, in place of one for each position.
    bool up_to_symmetry = true;
    bool keep_moves = true;
  };

  /// Throws ResourceError past the budget.
  PositionGraph(const AnyGame& game, const State& root, const Walk& walk, const Budget& budget);
  PositionGraph(const PositionGraph&) = delete;
  PositionGraph& operator=(const PositionGraph&) = delete;

  /// Null if the graph does not fit the budget's memory, or its time.
  static std::unique_ptr<PositionGraph> if_small(const AnyGame& game, const State& root,
                                                 const Walk& walk, const Budget& budget);
  /// Throws ResourceError if so many positions would not fit, before any is visited.
  static void require_room(std::uint64_t positions, const Budget& budget);

  NodeId size() const { return static_cast<NodeId>(words_.size() / width_); }
  State state(NodeId node) const {
    State state;
    std::copy_n(&words_[node * width_], width_, state.words.begin());
    return state;
  }
  /// One for each move that was followed, so a node may come several times.
  std::span<const NodeId> moves(NodeId node) const { return moves_[node]; }
  /// The same moves, each with whether the turn passes.
  auto edges(NodeId node) const {
    const std::span<const NodeId> targets = moves(node);
    const Turn* turns = first_turn_.empty() ? nullptr : turns_.data() + first_turn_[node];
    return std::views::iota(std::size_t{0}, targets.size()) |
           std::views::transform([targets, turns](std::size_t move) {
             return Edge{targets[move], turns == nullptr ? Turn::passes : turns[move]};
           });
  }

  /// Every node, each after all that it leads to. Nothing if play can loop.
  std::optional<std::vector<NodeId>> ends_first() const;

 private:
  /// The nodes' states, cut to the words that the game uses.
  std::size_t width_;
  std::vector<std::uint64_t> words_;
  /// Each task's targets stay where it wrote them. One growing list would copy them all again and
  /// again, on one thread.
  std::vector<std::vector<NodeId>> targets_;
  std::vector<std::span<const NodeId>> moves_;
  /// Only for a game with extra turns: every move's turn, and where each node's moves begin.
  std::vector<Turn> turns_;
  std::vector<std::uint64_t> first_turn_;
};

/// Every class that follows a root, with its outcome: what the exact measures are taken on.
class SolvedGraph : public PositionGraph {
 public:
  SolvedGraph(const AnyGame& game, const Table& table, const State& root, const Budget& budget);

  const AnyGame& game() const { return game_; }
  const State& root() const { return root_; }
  Outcome outcome(NodeId node) const { return outcomes_[node]; }
  /// What a move is worth to the player who makes it.
  Outcome worth(Edge move) const { return outcome(move.next).for_mover(move.turn); }
  /// As ends_first(). Throws Inapplicable, pointing to playtests, if play can loop.
  const std::vector<NodeId>& order() const;

 private:
  const AnyGame& game_;
  State root_;
  std::vector<Outcome> outcomes_;
  mutable std::optional<std::vector<NodeId>> order_;
};

/// Throws as SolvedGraph::order does if the game says that it loops, to spare the solve.
void require_no_loops(const AnyGame& game);

/// The positions that follow `root`, by name. A class is given by its least name.
std::vector<ListedPosition> listed_positions(const AnyGame& game, const State& root, bool all,
                                             const Budget& budget);

}  // namespace solve
