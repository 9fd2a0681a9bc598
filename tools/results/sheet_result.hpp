// The results of `explain` and `puzzles`.
#pragma once

#include "solver/analysis/sheets/puzzles.hpp"
#include "solver/analysis/sheets/sheet.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

struct SheetResult {
  const AnyGame& game;
  Verdict verdict;
  Provenance how;
  Sheet sheet;
};

struct PuzzlesResult {
  const AnyGame& game;
  State root;
  Provenance how;
  PuzzleSettings settings;
  Puzzles puzzles;
};

/// The winner's sheet, or in a draw that of the seat, which is the first unless it is given.
SheetResult sheet_result(const Study& study, std::optional<Seat> seat, const Budget& budget);
PuzzlesResult puzzles_result(const Study& study, const PuzzleSettings& settings,
                             const Budget& budget);

}  // namespace solve::tools
