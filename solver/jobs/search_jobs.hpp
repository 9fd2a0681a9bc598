// A long search, cut into jobs that are recorded as they end and shared among the ranks of a
// cluster.
#pragma once

#include "solver/cluster/worker.hpp"
#include "solver/jobs/job_tree.hpp"

namespace solve {

struct JobTiming {
  /// A job is split once it has run for a hundredth of the search's time so far, within these
  /// limits.
  double shortest_seconds = 0.25;
  double longest_seconds = 15;
  /// Ranks report, and get new jobs, this often at most.
  double round_seconds = 1;
};

/// Takes up the record's jobs and adds to them, until the value is known or the budget expires.
/// It also stops, with the value open, if the oracle meets endless play. The oracle is told all
/// that is settled. Works on the budget's cluster, if there is one.
Verdict settle_by_jobs(const AnyGame& game, Oracle& oracle, const State& root, JobRecord& record,
                       const Budget& budget, JobTiming timing = {});

/// For serve_tasks.
TaskHandlers::value_type search_task();

}  // namespace solve
