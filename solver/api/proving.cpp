#include "solver/api/proving.hpp"

#include <fmt/format.h>

#include "solver/jobs/search_jobs.hpp"

namespace solve {
namespace {

/// Deepening, which jobs do without, has so long to find a quick result.
constexpr double seconds_before_jobs = 3;

}  // namespace

StrategySource strategy_source(Solver& solver, const State& state, const Budget& budget) {
  if (Table* table = solver.worthwhile_table(state, budget)) {
    return {*table, solver.make_room(budget)};
  }
  Budget half = budget;
  half.memory /= 2;
  return {solver.searcher(half), half};
}

StrategySource strategy_source(Solver& solver, const State& state, JobRecord& record,
                               const Budget& budget) {
  const AnyGame& game = solver.game();
  StrategySource first = strategy_source(solver, state, budget);
  if (solver.table_at_hand(state) != nullptr || game.can_loop() == true) return first;
  const Budget a_while = budget.turn(seconds_before_jobs);
  if (record.reports().empty() &&
      first.oracle.evaluate(state, {.value_only = true}, a_while).value()) {
    return first;
  }
  // Until there is a value there is no strategy, so the search can have all the memory.
  solver.make_room(budget);
  const Verdict verdict = settle_by_jobs(game, solver.searcher(budget), state, record, budget);
  if (!verdict.value() && budget.expired()) {
    const Stopped cause = was_interrupted() ? Budget::interruption() : Budget::time_up();
    if (record.reports().empty()) throw Stopped(cause);
    throw Stopped(
        fmt::format("{}. The jobs so far are in {}, and the same command goes on from there",
                    cause.what(), record.name()));
  }
  StrategySource source = strategy_source(solver, state, budget);
  tell_settled_jobs(game, source.oracle, state, record);
  return source;
}

void keeping_the_value(Value value, const std::function<void()>& work, std::string_view condition) {
  const auto with_value = [&](const ResourceError& shortage) {
    return fmt::format("{}the position is a {} for the player to move, but {}", condition,
                       name_of(value), shortage.what());
  };
  try {
    work();
  } catch (const Stopped& stop) {
    throw Stopped(with_value(stop));
  } catch (const ResourceError& shortage) {
    throw ResourceError(with_value(shortage));
  }
}

void relying_on(const JobRecord& record, const std::function<void()>& work) {
  if (record.reports().empty()) return work();
  const auto wrong = [&](const std::exception& fault) {
    return InputError(fmt::format("{} is wrong, since {}; delete it, and run the command again",
                                  record.name(), fault.what()));
  };
  try {
    work();
  } catch (const Contradiction& fault) {
    throw wrong(fault);
  } catch (const BadProof& fault) {
    throw wrong(fault);
  }
}

ProofFacts write_proof(const AnyGame& game, const StrategySource& source, const State& root,
                       Value value, ProofOutput& output) {
  const auto add_lemma = [&](const AndOrNode& side, Goal goal) {
    const SolutionTree written(game, source.oracle, side, goal, source.budget, &output);
  };
  try {
    output.start(value);
    if (value == Value::draw) {
      add_lemma({root, true}, Goal::hold);
      add_lemma({root, false}, Goal::hold);
    } else {
      add_lemma(winners_side(root, value), Goal::win);
    }
    return output.commit();
  } catch (const ResourceError&) {
    output.forget_unless_long();
    throw;
  }
}

}  // namespace solve
