// Strategies and proof files from the front door, whichever engine knows the value.
#pragma once

#include "solver/api/solver.hpp"
#include "solver/jobs/job_record.hpp"
#include "solver/proofs/proof_output.hpp"
#include "solver/strategy/solution_tree.hpp"

namespace solve {

/// An oracle, and the budget that it leaves for a strategy.
struct StrategySource {
  Oracle& oracle;
  Budget budget;
};

/// Call it before asking the solver about the position: a search then keeps to half of the memory,
/// and what it learns serves the strategy.
StrategySource strategy_source(Solver& solver, const State& state, const Budget& budget);

/// The same, but a value that takes more than a few seconds to find is first settled by jobs, which
/// go into the record. Throws Stopped if the budget expires before that.
StrategySource strategy_source(Solver& solver, const State& state, JobRecord& record,
                               const Budget& budget);

/// The winner's side of a position with this value. Not for a draw.
inline AndOrNode winners_side(const State& state, Value value) {
  return {state, value == Value::win};
}

/// Runs `work`, and adds the value to the message of a ResourceError, so that the value is not lost
/// with the strategy. `condition` goes before a value that is not proved.
void keeping_the_value(Value value, const std::function<void()>& work,
                       std::string_view condition = "");

/// Runs `work`, which takes up the record. The jobs of earlier runs are only claims until a proof
/// is written, so a contradiction becomes an InputError that names the record.
void relying_on(const JobRecord& record, const std::function<void()>& work);

/// Writes the winner's strategy, or for a draw one for each side, and commits the file.
ProofFacts write_proof(const AnyGame& game, const StrategySource& source, const State& root,
                       Value value, ProofOutput& output);

}  // namespace solve
