#include "solver/api/job_check.hpp"

#include <fmt/format.h>

#include "solver/api/solver.hpp"
#include "solver/base/random.hpp"
#include "solver/jobs/job_tree.hpp"
#include "solver/proofs/proof_checker.hpp"
#include "solver/strategy/solution_tree.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

[[noreturn]] void refuse(const AnyGame& game, const JobReport& job) {
  throw BadProof(fmt::format("the job at {} is wrong", in_quotes(game.format(job.at.state))));
}

/// Throws ResourceError past the budget.
void search_again(const AnyGame& game, Oracle& oracle, const JobReport& job, const Budget& budget) {
  const std::optional<bool> holds = oracle.holds(job.at.state, job.at.our_turn, budget);
  if (!holds) throw Budget::time_up();
  if (*holds != (job.kind == JobReport::Kind::holds)) refuse(game, job);
}

/// Returns the steps of the job's proof. Throws ResourceError past the budget.
std::uint64_t prove(const AnyGame& game, Oracle& oracle, const JobReport& job,
                    const Budget& budget) {
  const bool holds = job.kind == JobReport::Kind::holds;
  const AndOrNode prover{job.at.state, job.at.our_turn == holds};
  const Goal goal = holds ? Goal::hold : Goal::win;
  const File file = File::unnamed();
  ProofWriter proof(file, game, ProofHeader::of(game, job.at.state, Value::draw));
  { const SolutionTree written(game, oracle, prover, goal, budget, &proof); }
  proof.finish();
  ProofReader reader(file);
  const Verdict shown = check_lemmas(game, reader, budget);
  if (!meets(prover.our_turn ? shown.at_least : opposite(shown.at_most), goal)) refuse(game, job);
  return reader.steps();
}

}  // namespace

CheckedJobs check_jobs(const AnyGame& game, const State& root,
                       const std::vector<JobReport>& reports, std::optional<Sample> sample,
                       const Budget& budget) {
  CheckedJobs checked;
  std::uint64_t milliseconds = 0;
  JobTree tree(game, root, JobTree::Evidence::proof);
  JobTree proved(game, root, JobTree::Evidence::proof);
  std::vector<JobReport> jobs;
  for (const JobReport& report : reports) {
    tree.add(report);
    checked.nodes += report.nodes;
    milliseconds += report.milliseconds;
    if (report.kind == JobReport::Kind::split) {
      proved.add(report);
    } else {
      jobs.push_back(report);
    }
  }
  checked.thread_seconds = static_cast<double>(milliseconds) / 1000;
  checked.claimed = tree.verdict();
  checked.settled = jobs.size();
  checked.open = tree.open_jobs().size();
  if (checked.claimed.value()) jobs = tree.supporting_jobs();
  checked.needed = jobs.size();
  if (sample && sample->size < jobs.size()) {
    Random random(sample->seed);
    for (std::size_t i = 0; i < sample->size; ++i) {
      std::swap(jobs[i], jobs[i + random.below(jobs.size() - i)]);
    }
    jobs.resize(sample->size);
  }
  checked.asked = jobs.size();

  Lease search =
      Solver(game, {.engine = Engine::search}).lease(root, budget, {.search = SearchMemory::half});
  search.budget.progress = {};
  for (const JobReport& job : jobs) {
    if (budget.expired()) break;
    budget.report("proving jobs", checked.tried, jobs.size());
    const Budget own = search.budget.share(1 / static_cast<double>(jobs.size() - checked.tried++));
    try {
      search_again(game, *search.oracle, job, own);
      ++checked.agreed;
      checked.proof_steps += prove(game, *search.oracle, job, own);
      ++checked.proved;
      proved.add(job);
    } catch (const DiskError&) {
      throw;
    } catch (const ResourceError&) {
      continue;  // It is counted as tried, and not as proved.
    }
  }
  checked.verdict = proved.verdict();
  return checked;
}

}  // namespace solve
