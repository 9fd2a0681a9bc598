// Proves that a side holds, with the help of the game's facts.
#pragma once

#include "solver/proofs/fact_checker.hpp"

namespace solve {

/// It hands each step to the checker at once, and learns from the checker which positions need no
/// second proof. So a lemma is checked as it is made.
class FactProver {
 public:
  /// Whether the game has facts for all that follows this position.
  static bool suits(const AnyGame& game, const State& state);

  /// Both must outlive it.
  FactProver(const AnyGame& game, Oracle& oracle) : game_(game), oracle_(oracle), checker_(game) {}

  /// The oracle must be able to prove that we hold. `budget.memory` is for the claims, which are
  /// kept for later calls. A `proof` is given the steps as one lemma. Throws as the checker does.
  void prove(const AndOrNode& root, const Budget& budget, ProofSink* proof = nullptr);

  FactChecker& checker() { return checker_; }

 private:
  ProofStep step_at(const AndOrNode& at, const Budget& budget);
  std::size_t move_at(const AndOrNode& at, const Budget& budget);

  const AnyGame& game_;
  Oracle& oracle_;
  FactChecker checker_;
  std::vector<Successor> moves_;
  std::vector<AndOrNode> options_;
  /// Whether the last step was a move to a position that has a claim. Nothing after other steps.
  std::optional<bool> leads_to_a_claim_;
};

}  // namespace solve
