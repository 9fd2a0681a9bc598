#pragma once

#include <optional>
#include <vector>

#include "solver/analysis/graph.hpp"
#include "solver/model/table.hpp"

namespace solve {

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

}  // namespace solve
