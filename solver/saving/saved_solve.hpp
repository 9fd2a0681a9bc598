// A solve into a table file, by one process or by a cluster, resuming where an earlier run stopped.
#pragma once

#include <memory>
#include <string>

#include "solver/base/replacement.hpp"
#include "solver/cluster/worker.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/store/file_table.hpp"

namespace solve {

struct SavedSolve {
  std::unique_ptr<FileTable> table;
  SaveFacts facts;
};

/// What was at `path` stays there until the new table is whole. With a cluster, rank 0 calls this
/// while the others are in serve_tasks.
SavedSolve solve_to_file(const AnyGame& game, const Attempt& attempt, const std::string& path,
                         const Budget& budget);

/// The same, for a table that nobody keeps: its file is in the temporary folder, and has no name.
SavedSolve solve_to_scratch_file(const AnyGame& game, const Attempt& attempt, const Budget& budget);

/// What a worker needs to take part in these solves.
TaskHandlers::value_type solve_task();

/// As require_replaceable, where the same work is a table of this game under these rules, from one
/// of these positions.
void require_replaceable_table(const std::string& path, Replace replace, const AnyGame& game,
                               const std::vector<std::string>& roots);

/// The most bytes that a saved solve writes, which is when nothing compresses.
struct DiskNeed {
  std::uint64_t table = 0;
  std::uint64_t journal = 0;
};

/// `key_bytes` is 0 in dense storage.
DiskNeed disk_need(const Plan& plan, std::uint64_t key_bytes);

}  // namespace solve
