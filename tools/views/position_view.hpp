#pragma once

#include <string>

#include "tools/format/csv.hpp"
#include "tools/format/json_fwd.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {

/// One sentence on who wins and how fast.
std::string verdict_sentence(const AnyGame& game, const State& position, const Verdict& verdict);

Json position_json(const PositionResult& result);
/// The board, the verdict, the moves, the line, the counts and the measures, as far as the result
/// has them, and then the engine and the rules.
std::string position_text(const PositionResult& result);
/// One row for each move.
std::string moves_csv(const PositionResult& result);
CsvRow move_headings();
std::vector<CsvRow> move_rows(const PositionResult& result);

}  // namespace solve::tools
