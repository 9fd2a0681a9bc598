// A solve into a table file, by one process or by a cluster, resuming where an earlier run stopped.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "solver/jobs/cluster.hpp"
#include "solver/jobs/save_facts.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/store/file_table.hpp"

namespace solve {

struct SavedSolve {
  std::unique_ptr<FileTable> table;
  SaveFacts facts;
};

/// What was at `path` stays there until the new table is whole. With a cluster, rank 0 calls this
/// while the others are in serve_solves.
SavedSolve solve_to_file(const AnyGame& game, const Attempt& attempt, const std::string& path,
                         const Budget& budget);

/// The same, for a table that nobody keeps: its file is in the temporary folder, and has no name.
SavedSolve solve_to_scratch_file(const AnyGame& game, const Attempt& attempt, const Budget& budget);

using GameMaker = std::function<std::unique_ptr<AnyGame>(const TableSubject&)>;

/// Takes part in rank 0's solves, until it calls dismiss.
void serve_solves(Cluster& cluster, const GameMaker& make_game, const Budget& budget);
void dismiss(Cluster& cluster);

}  // namespace solve
