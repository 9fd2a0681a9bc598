// What a full solve would need, without doing it.
#pragma once

#include "solver/api/solver.hpp"
#include "solver/retrograde/hashed/size_sample.hpp"

namespace solve {

struct SolveNeeds {
  Storage storage = Storage::hashed;
  /// From the tiers' real sizes, rather than from an estimate.
  bool exact = false;
  double positions = 0;
  /// The sample that `positions` comes from, if a hashed solve is too large to count.
  std::optional<SizeSample> sample{};
  /// As a Budget counts memory. The least is for each rank of a solve that goes through a file.
  double memory_bytes = 0;
  double least_memory_bytes = 0;
  /// Both sizes are before compression, and so are upper limits.
  double table_bytes = 0;
  double disk_bytes = 0;
  int ranks = 1;
  /// Within the budget's memory.
  bool fits = false;
  bool fits_when_saved = false;
};

}  // namespace solve
