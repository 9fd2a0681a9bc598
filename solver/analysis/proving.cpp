#include "solver/analysis/proving.hpp"

#include <fmt/format.h>

namespace solve {

StrategySource strategy_source(Solver& solver, const State& state, const Budget& budget) {
  if (Table* table = solver.worthwhile_table(state, budget)) {
    return {*table, solver.make_room(budget)};
  }
  Budget half = budget;
  half.memory /= 2;
  return {solver.searcher(half), half};
}

void keeping_the_value(Value value, const std::function<void()>& work) {
  const auto with_value = [&](const ResourceError& shortage) {
    return fmt::format("the position is a {} for the player to move, but {}", name_of(value),
                       shortage.what());
  };
  try {
    work();
  } catch (const Stopped& stop) {
    throw Stopped(with_value(stop));
  } catch (const ResourceError& shortage) {
    throw ResourceError(with_value(shortage));
  }
}

ProofFacts write_proof(const AnyGame& game, const StrategySource& source, const State& root,
                       Value value, ProofJob& job) {
  const auto add_lemma = [&](const Situation& side, Goal goal) {
    const Strategy written(game, source.oracle, side, goal, source.budget, &job);
  };
  try {
    job.start(value);
    if (value == Value::draw) {
      add_lemma({root, true}, Goal::hold);
      add_lemma({root, false}, Goal::hold);
    } else {
      add_lemma(winners_side(root, value), Goal::win);
    }
    return job.commit();
  } catch (const ResourceError&) {
    job.forget_unless_long();
    throw;
  }
}

}  // namespace solve
