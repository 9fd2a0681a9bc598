// Checks a record of jobs: that they cover the game, and each by a proof of its own.
#pragma once

#include "solver/jobs/job_record.hpp"
#include "solver/store/verify.hpp"

namespace solve {

struct CheckedJobs {
  /// What follows by the rules if all the jobs are right, and what follows from those proved here.
  Verdict claimed;
  Verdict verdict;
  std::uint64_t settled = 0;
  std::uint64_t open = 0;
  /// Those on which the verdict rests, or all that are settled while there is no value.
  std::uint64_t needed = 0;
  std::uint64_t nodes = 0;
  double thread_seconds = 0;
  /// Of the needed jobs, each count within the one before. The budget stopped the others.
  std::uint64_t asked = 0;
  std::uint64_t tried = 0;
  std::uint64_t agreed = 0;
  std::uint64_t proved = 0;
  /// Those of the proved jobs that an earlier run proved.
  std::uint64_t resumed = 0;
  std::uint64_t proof_steps = 0;
  double proof_seconds = 0;
  bool uses_facts = false;

  bool is_whole() const { return proved == needed; }
  bool was_cut_short() const { return proved < asked; }
  /// An empty sample passes nothing.
  bool passed() const { return is_whole() || (asked > 0 && !was_cut_short()); }
};

/// Each job that is tried is searched afresh, and the proof checker replays its strategy. They
/// share the budget's time equally, unless there is a record of the `progress`: then each takes
/// what it needs, and those in that record are skipped. Throws BadProof for a job that is wrong.
CheckedJobs check_jobs(const AnyGame& game, const State& root,
                       const std::vector<JobReport>& reports, std::optional<Sample> sample,
                       const Budget& budget, JobRecord* progress = nullptr);

}  // namespace solve
