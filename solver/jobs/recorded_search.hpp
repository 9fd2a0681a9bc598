// A finished search's record of jobs, used as an opening book.
#pragma once

#include <memory>

#include "solver/jobs/job_tree.hpp"
#include "solver/model/moves.hpp"

namespace solve {

struct RecordedSearch {
  /// What the jobs prove of a position, for the player to move. It may be nothing.
  Verdict verdict(const State& state) const;
  /// From a position that has a value here: moves that keep it, as far as the jobs go.
  std::vector<NamedMove> line(const AnyGame& game, State state) const;

  JobTree jobs;
  /// The record's file, and the arguments that wrote it.
  std::string file;
  std::vector<std::string> command;
  /// How many of the jobs on which its value rests have been replayed by the proof checker.
  std::uint64_t replayed = 0;
};

/// Answers from the record where it can, and otherwise from the search.
std::shared_ptr<Oracle> with_record(std::shared_ptr<const RecordedSearch> record,
                                    std::shared_ptr<Oracle> search);

}  // namespace solve
