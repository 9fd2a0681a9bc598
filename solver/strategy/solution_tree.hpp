// The solution tree of a proved value, from any oracle: a table or a search. It serves as a small
// strategy, and its steps make a proof.
#pragma once

#include <optional>

#include "solver/model/and_or_map.hpp"
#include "solver/model/moves.hpp"
#include "solver/model/proof.hpp"

namespace solve {

/// One move at each of our turns, against all that the opponent can try. A winning strategy never
/// loops. It takes the fastest wins, and depends only on the game, unless that would take a long
/// search. Then it takes the moves that the search has proved, which differ from run to run.
class SolutionTree {
 public:
  /// The oracle must be able to prove that we reach the goal from `root`, and must outlive the
  /// strategy. `budget.memory` is for the strategy alone. Throws ResourceError past the budget,
  /// with the size so far. A `proof` is given the strategy as one lemma.
  SolutionTree(const AnyGame& game, Oracle& oracle, const AndOrNode& root, Goal goal,
               const Budget& budget, ProofSink* proof = nullptr);

  const AndOrNode& root() const { return root_; }
  Goal goal() const { return goal_; }
  /// Null unless the strategy holds by reaching a haven.
  const Haven* haven() const { return haven_; }

  struct Choice {
    NamedMove move;
    /// For a win: the most plies that it takes, this move included. The true distance may be less.
    int plies = 0;
  };
  /// Our move, or nothing in a position that the strategy cannot vouch for.
  std::optional<Choice> choice(const State& state) const;

  /// The positions that are stored, up to symmetry. They include all that our moves lead to.
  std::uint64_t size() const { return claims_.size(); }
  std::uint64_t bytes() const { return claims_.bytes(); }

 private:
  class Builder;

  /// The plies from here to the goal or the haven, if the strategy has this position.
  std::optional<int> plies_from(const AndOrNode& at) const;

  const AnyGame& game_;
  AndOrNode root_;
  Goal goal_;
  const Haven* haven_ = nullptr;
  /// The stored positions, as least images, each with its plies to the goal.
  AndOrMap claims_;
};

/// Throws Stopped or ResourceError past the budget, saying how far the strategy had come.
void require_strategy_within(const Budget& budget, std::uint64_t positions, std::uint64_t bytes);

}  // namespace solve
