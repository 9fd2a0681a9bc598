#include "tools/batch/batch_view.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

CsvRow result_headings(bool with_moves) {
  if (with_moves) return move_headings();
  return CsvRow{"position"} + verdict_headings() + CsvRow{"line", "rules"};
}

std::vector<CsvRow> result_rows(const PositionResult& result, bool with_moves) {
  if (with_moves) return move_rows(result);
  return {CsvRow{result.game.format(result.position)} + verdict_cells(result.answer.verdict) +
          CsvRow{spaced(names_of(result.answer.line)), rules_cell(result.game)}};
}

}  // namespace

Json batch_json(const BatchAnswer& answer) {
  Json json;
  if (const auto* error = std::get_if<BatchError>(&answer.result)) {
    json = new_result(error->game, error->rules);
    put_engine(json, no_engine, false);
    json["error"] = error->message;
  } else {
    json = position_json(std::get<PositionResult>(answer.result));
  }
  json["input"] = answer.entry.input;
  json["line_number"] = answer.entry.line_number;
  return json;
}

std::string batch_text(const BatchAnswer& answer) {
  if (const auto* error = std::get_if<BatchError>(&answer.result)) {
    return fmt::format("line {}: error: {}\n", answer.entry.line_number, error->message);
  }
  const auto& result = std::get<PositionResult>(answer.result);
  const std::string position = result.game.format(result.position);
  std::string text = position + "  " + verdict_text(result.answer.verdict);
  if (result.wanted.line) text += "  " + spaced(names_of(result.answer.line));
  if (answer.entry.input != position) text += "  (typed as " + printable(answer.entry.input) + ')';
  for (const auto& [move, verdict] : result.answer.moves) {
    text += fmt::format("\n  {}  {}", move.name, verdict_text(verdict));
  }
  return text + '\n';
}

std::string batch_csv_header(bool with_moves) {
  return csv_row(CsvRow{"line_number", "input"} + result_headings(with_moves) + CsvRow{"error"});
}

std::string batch_csv(const BatchAnswer& answer, bool with_moves) {
  const auto* error = std::get_if<BatchError>(&answer.result);
  std::vector<CsvRow> rows;
  if (error == nullptr) rows = result_rows(std::get<PositionResult>(answer.result), with_moves);
  // An error, or a finished game with no move, still has its row.
  if (rows.empty()) rows.emplace_back(result_headings(with_moves).size());
  std::string csv;
  for (const CsvRow& row : rows) {
    csv += csv_row(CsvRow{answer.entry.line_number, printable(answer.entry.input)} + row +
                   CsvRow{error != nullptr ? error->message : ""});
  }
  return csv;
}

}  // namespace solve::tools
