// A solve into a table file, by one process or by a cluster, resuming where an earlier run stopped.
#pragma once

#include <memory>
#include <string>

#include "solver/jobs/save_facts.hpp"
#include "solver/jobs/worker.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/store/file_table.hpp"

namespace solve {

struct SavedSolve {
  std::unique_ptr<FileTable> table;
  SaveFacts facts;
};

/// What was at `path` stays there until the new table is whole. With a cluster, rank 0 calls this
/// while the others are in serve_jobs.
SavedSolve solve_to_file(const AnyGame& game, const Attempt& attempt, const std::string& path,
                         const Budget& budget);

/// The same, for a table that nobody keeps: its file is in the temporary folder, and has no name.
SavedSolve solve_to_scratch_file(const AnyGame& game, const Attempt& attempt, const Budget& budget);

/// What a worker needs to take part in these solves.
WorkerParts::value_type solve_part();

}  // namespace solve
