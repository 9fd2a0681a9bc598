// The forms of each typed result. A view solves nothing. Each result has its own source file.
#pragma once

#include <functional>
#include <string>

#include "solver/analysis/measures/measures.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json_fwd.hpp"
#include "tools/pictures/gallery.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/results/position_result.hpp"
#include "tools/results/sweep_result.hpp"
#include "tools/results/table_result.hpp"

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

/// A name such as "survival(0.1)".
std::string label_of(const Measurement& measurement);
/// A share as a percentage, and "-" where there is none. Not for a list.
std::string amount_text(const Measure& measure, const Amount& amount);
/// Not for a list.
Json amount_json(const Amount& amount);

/// By name. A measure that depends on the slip rate has one figure for each rate.
Json measures_json(const AnyGame& game, const Measurements& measurements);
std::string measures_text(const Measurements& measurements);

Json sheet_json(const SheetResult& result);
std::string sheet_text(const SheetResult& result);
std::string sheet_csv(const SheetResult& result);
std::string sheet_page(const SheetResult& result);
/// One picture file, for a rule book.
std::string sheet_svg(const SheetResult& result);
/// `title`, `advice` and `figures`, for a report.
Json sheet_section_json(const SheetResult& result, Gallery& gallery);

Json puzzles_json(const PuzzlesResult& result);
std::string puzzles_text(const PuzzlesResult& result);
std::string puzzles_csv(const PuzzlesResult& result);
/// The answers begin a new page.
std::string puzzles_page(const PuzzlesResult& result);
/// Each with `task`, `picture` and `answer`, for a report.
Json puzzles_section_json(const PuzzlesResult& result, Gallery& gallery);

Json playtest_json(const MatchResult& result);
std::string playtest_text(const MatchResult& result);
/// One row for each figure, and one for each way in which games ended.
std::string playtest_csv(const MatchResult& result);

Json sweep_json(const SweepResult& sweep);
std::string sweep_text(const SweepResult& sweep);
std::string sweep_csv(const SweepResult& sweep);

/// A format that is written row by row.
struct TableView {
  std::string opening;
  std::function<std::string(const TableRow&)> row;
  std::string separator{};
  std::string closing{};
};

/// Every key but `positions`.
Json table_head_json(const TableResult& table);
TableView table_as_json(const Json& head);
TableView table_as_csv(const TableResult& table);
TableView table_as_text(const TableResult& table);

}  // namespace solve::tools
