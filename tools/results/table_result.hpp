#pragma once

#include <functional>
#include <string>

#include "solver/analysis/best_moves.hpp"
#include "solver/api/solver.hpp"

namespace solve::tools {

struct TableRow {
  std::string position;
  Verdict verdict;
  BestMoves moves;
};

/// The result of `table`. It can be far larger than the memory, so its rows are made on demand.
struct TableResult {
  const AnyGame& game;
  State root;
  Verdict verdict;
  Provenance how;
  bool strategy = false;
  bool up_to_symmetry = true;
  std::size_t rows = 0;
  /// The length of the longest position's name.
  std::size_t widest = 0;
  /// It may be called from several threads at once.
  std::function<TableRow(std::size_t)> row{};
};

}  // namespace solve::tools
