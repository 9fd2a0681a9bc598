// The solver's strategies and proof files, from whichever engine knows the value.
#include <fmt/format.h>

#include "solver/api/solver.hpp"
#include "solver/jobs/search_jobs.hpp"
#include "solver/proofs/proof_output.hpp"
#include "solver/strategy/fact_prover.hpp"
#include "solver/strategy/solution_tree.hpp"

namespace solve {
namespace {

/// Jobs do without iterative deepening, so it first has this long to find a quick result.
constexpr double seconds_before_jobs = 3;
/// The proof of a smaller search is small enough without facts, and so rests on the rules alone.
constexpr std::uint64_t least_nodes_for_facts = 1'000'000;

/// Leaves the search knowing the value. Throws Stopped if the budget expires first.
void search_by_jobs(const Lease& lease, const State& root, JobRecord& record) {
  const Budget& budget = lease.budget;
  if (record.reports().empty() &&
      lease.oracle->evaluate(root, {.value_only = true}, budget.turn(seconds_before_jobs))
          .value()) {
    return;
  }
  if (settle_by_jobs(lease.game, *lease.oracle, root, record, budget).value()) return;
  if (!budget.expired()) return;
  const Stopped cause = was_interrupted() ? Budget::interruption() : Budget::time_up();
  if (record.reports().empty()) throw Stopped(cause);
  throw Stopped(
      fmt::format("{}. The jobs so far are in {}, and the same command goes on from there",
                  cause.what(), record.name()));
}

/// The winner's strategy, or for a draw one for each side.
WrittenProof write_proof(const Lease& lease, const State& root, Value value, bool had_jobs,
                         ProofOutput& output) {
  std::optional<FactProver> with_facts;
  if (value == Value::draw && FactProver::suits(lease.game, root) &&
      output.earlier_uses_facts().value_or(had_jobs ||
                                           lease.oracle->nodes() > least_nodes_for_facts)) {
    with_facts.emplace(lease.game, *lease.oracle);
  }
  try {
    output.start(value, with_facts.has_value());
    for (const bool our_turn : {true, false}) {
      if ((our_turn ? value : opposite(value)) == Value::loss) continue;
      if (with_facts) {
        with_facts->prove({root, our_turn}, lease.budget, &output);
      } else {
        const SolutionTree written(lease.game, *lease.oracle, {root, our_turn}, goal_for(value),
                                   lease.budget, &output);
      }
    }
    return output.commit();
  } catch (const ResourceError&) {
    output.forget_unless_long();
    throw;
  }
}

void follow_best_play(const Lease& lease, StrategyAnswer& answer) {
  answer.budget = lease.timed(lease.budget);
  answer.step = [play = lease.play(), budget = answer.budget](const State& state) {
    Verdict verdict = play.verdict(state, {.value_only = true}, budget);
    // The distance belongs to play for speed, so a strategy for the score has none.
    if (verdict.margin) verdict.distance.reset();
    return Strategy::Step{play.move(state, verdict, budget), verdict};
  };
  if (!lease.margins) return;
  answer.verdict.distance.reset();
  answer.verdict.margin =
      lease.play().margin(answer.root.state, answer.verdict.at_least, answer.budget);
  if (!answer.verdict.margin) answer.budget.check();
}

void follow_solution_tree(const Lease& lease, std::uint64_t most_bytes, StrategyAnswer& answer) {
  const auto tree = std::make_shared<SolutionTree>(lease.game, *lease.oracle, answer.root,
                                                   goal_for(answer.verdict.at_least),
                                                   lease.budget.portion(1, most_bytes));
  // The haven belongs to the oracle.
  if (tree->haven() != nullptr) answer.haven = {lease.oracle, tree->haven()};
  answer.budget = lease.budget.without(tree->bytes());
  answer.step = [lease, tree, root = answer.root.state,
                 root_verdict = answer.verdict](const State& state) {
    // The tree knows that its side wins or holds, and a table knows the rest.
    const auto [move, plies] = tree->choice(state).value();
    const bool wins = tree->goal() == Goal::win;
    Verdict verdict{wins ? Value::win : Value::draw, Value::win, {}, {}};
    if (lease.table) verdict = Verdict::of(lease.table->probe(state));
    if (wins && plies == 1) verdict.distance = 1;
    const AnyGame& game = lease.game;
    if (state == root ||
        (game.symmetries_are_trusted() && game.least_image(state) == game.least_image(root)))
      verdict = root_verdict;
    return Strategy::Step{move, verdict, wins ? std::optional(plies) : std::nullopt};
  };
}

}  // namespace

WrittenProof Solver::prove(const State& state, const Question& question, const std::string& path,
                           const Budget& budget) {
  ProofOutput output(path, settings_.replace, game_, state);
  JobRecord record(job_record_path(path), settings_.replace, game_, state);
  // The jobs of earlier runs are only claims until the proof is written.
  const bool trusts_record = !record.reports().empty();
  const auto blame_record = [&](const std::exception& fault) {
    if (!trusts_record) return;
    throw InputError(fmt::format("{} is wrong, since {}; delete it, and run the command again",
                                 record.name(), fault.what()));
  };
  // One search finds the value and then the strategy, which has the other half of the memory.
  const Lease engines = lease(state, budget, {.search = SearchMemory::half});
  WrittenProof written;
  try {
    if (!engines.table && game_.can_loop() != true) search_by_jobs(engines, state, record);
    const Value value = engines.proved_verdict(state, question, "a proof file").at_least;
    keeping_the_value(
        value,
        [&] { written = write_proof(engines, state, value, !record.reports().empty(), output); },
        trusts_record ? "if the jobs in " + record.name() + " are right, " : "");
  } catch (const Contradiction& fault) {
    blame_record(fault);
    throw;
  } catch (const BadProof& fault) {
    blame_record(fault);
    throw;
  }
  record.discard();
  return written;
}

StrategyAnswer Solver::strategy(const State& state, std::optional<Seat> seat, const Budget& budget,
                                std::optional<std::uint64_t> most_bytes) {
  const Lease engines = lease(state, budget, {.search = SearchMemory::half, .margins = true});
  StrategyAnswer answer;
  answer.verdict = engines.proved_verdict(state, {}, "a strategy");
  const Value value = answer.verdict.at_least;
  answer.root = side_to_play(state, value, seat);
  keeping_the_value(value, [&] {
    if (engines.margins || (engines.table && value != Value::draw && !most_bytes)) {
      follow_best_play(engines, answer);
    } else {
      follow_solution_tree(engines, most_bytes.value_or(UINT64_MAX), answer);
    }
  });
  answer.how = engines.how();
  return answer;
}

}  // namespace solve
