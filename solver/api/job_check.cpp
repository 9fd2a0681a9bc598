#include "solver/api/job_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/api/solver.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/jobs/job_tree.hpp"
#include "solver/proofs/proof_checker.hpp"
#include "solver/strategy/fact_prover.hpp"
#include "solver/strategy/solution_tree.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

[[noreturn]] void refuse(const AnyGame& game, const JobReport& job) {
  throw BadProof(fmt::format("the job at {} is wrong", in_quotes(game.format(job.at.state))));
}

void keep_sample(std::vector<JobReport>& jobs, Sample sample) {
  Random random(sample.seed);
  for (std::size_t i = 0; i < sample.size; ++i) {
    std::swap(jobs[i], jobs[i + random.below(jobs.size() - i)]);
  }
  jobs.resize(sample.size);
}

/// Throws ResourceError past the budget.
void search_again(const AnyGame& game, Oracle& oracle, const JobReport& job, const Budget& budget) {
  constexpr double seconds_before_a_restart = 240;
  const std::optional<bool> holds =
      holds_with_restarts(oracle, job.at, seconds_before_a_restart, budget);
  if (!holds) throw Budget::time_up();
  if (*holds != (job.kind == JobReport::Kind::holds)) refuse(game, job);
}

/// Returns the steps of the job's proof. Throws ResourceError past the budget.
std::uint64_t prove_by_rules(const AnyGame& game, Oracle& oracle, const JobReport& job,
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

/// The same for a job that holds. Its proof may cite those of earlier jobs.
std::uint64_t prove_with_facts(FactProver& prover, const JobReport& job, const Budget& budget) {
  FactChecker& checker = prover.checker();
  const std::uint64_t before = checker.steps();
  const bool had_claims = checker.claims() > 0;
  try {
    prover.prove(job.at, budget);
  } catch (const ResourceError&) {
    if (budget.expired()) throw;
    checker.forget_claims();
    if (!had_claims) throw;
    return prove_with_facts(prover, job, budget);
  }
  return checker.steps() - before;
}

}  // namespace

CheckedJobs check_jobs(const AnyGame& game, const State& root,
                       const std::vector<JobReport>& reports, std::optional<Sample> sample,
                       const Budget& budget, JobRecord* progress) {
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
    keep_sample(jobs, *sample);
  } else if (checked.claimed.value()) {
    // In the search's own order, each job has most in common with the last.
    std::ranges::reverse(jobs);
  }
  checked.asked = jobs.size();
  const bool has_facts = FactProver::suits(game, root);
  const auto needs_facts = [&](const JobReport& job) {
    return has_facts && job.kind == JobReport::Kind::holds;
  };
  const auto count_as_proved = [&](const JobReport& job) {
    ++checked.proved;
    checked.proof_steps += job.nodes;
    checked.proof_seconds += static_cast<double>(job.milliseconds) / 1000;
    checked.uses_facts = checked.uses_facts || needs_facts(job);
    proved.add(job);
  };
  if (progress != nullptr) {
    checked.tried = checked.agreed = checked.resumed =
        std::erase_if(jobs, [&](const JobReport& job) {
          const auto earlier = std::ranges::find(progress->reports(), job.at, &JobReport::at);
          if (earlier == progress->reports().end() || earlier->kind != job.kind) return false;
          count_as_proved(*earlier);
          return true;
        });
  }

  Lease search =
      Solver(game, {.engine = Engine::search}).lease(root, budget, {.search = SearchMemory::half});
  search.budget.progress = [&](std::string_view stage, std::uint64_t done, std::uint64_t total) {
    budget.report(fmt::format("job {} of {}: {}", checked.tried, checked.asked, stage), done,
                  total);
  };
  std::optional<FactProver> with_facts;
  if (has_facts) with_facts.emplace(game, *search.oracle);
  for (const JobReport& job : jobs) {
    if (budget.expired()) break;
    const auto left = static_cast<double>(checked.asked - checked.tried++);
    const Budget own = search.budget.share(progress != nullptr ? 1 : 1 / left);
    const auto start = Budget::Clock::now();
    try {
      search_again(game, *search.oracle, job, own);
      ++checked.agreed;
      JobReport done{job.kind, job.at};
      done.nodes =
          needs_facts(job)
              ? prove_with_facts(*with_facts, job, own)
              : prove_by_rules(game, *search.oracle, job,
                               own.without(with_facts ? with_facts->checker().bytes() : 0));
      done.milliseconds =
          thread_count() * ((Budget::Clock::now() - start) / std::chrono::milliseconds(1));
      if (progress != nullptr) progress->add({done});
      count_as_proved(done);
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
