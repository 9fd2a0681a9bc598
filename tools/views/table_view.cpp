#include <algorithm>

#include <fmt/format.h>

#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {

Json table_head_json(const TableResult& table) {
  Json head = new_result(table.game, table.how, table.complete);
  head["position"] = table.game.format(table.root);
  put_verdict(head, table.verdict);
  put_run_facts(head, table.how);
  head["strategy"] = table.strategy;
  head["up_to_symmetry"] = table.up_to_symmetry;
  if (table.plies) head["plies"] = *table.plies;
  if (table.holder) head["seat"] = name_of(*table.holder);
  if (!table.haven.empty()) head["haven"] = {{"description", table.haven}};
  return head;
}

TableView table_as_json(const Json& head) {
  const std::string whole = readable_json(head);
  const auto row_text = [](const TableRow& row) {
    Json json = {{"position", row.position}};
    put_verdict(json, row.verdict);
    json["best"] = row.moves.best;
    json["winning"] = row.moves.winning;
    if (row.within_plies) json["within_plies"] = *row.within_plies;
    if (row.ply) json["ply"] = *row.ply;
    return "    " + compact_json(json);
  };
  return {whole.substr(0, whole.rfind("\n}")) + ",\n  \"positions\": [\n", row_text, ",\n",
          "\n  ]\n}\n"};
}

TableView table_as_csv(const TableResult& table) {
  const bool has_scores = table.game.has_margin();
  return {csv_row(CsvRow{"position", "value", "distance", "best", "winning", "rules"} +
                  (has_scores ? CsvRow{"margin"} : CsvRow())),
          [has_scores, rules = rules_cell(table.game)](const TableRow& row) {
            CsvRow cells = {row.position,           value_text(row.verdict),   row.verdict.distance,
                            spaced(row.moves.best), spaced(row.moves.winning), rules};
            if (has_scores) cells.emplace_back(row.verdict.margin);
            return csv_row(cells);
          }};
}

TableView table_as_text(const TableResult& table) {
  const auto line = [width = std::max<std::size_t>(table.widest, 8)](const std::string& position,
                                                                     const std::string& value,
                                                                     const std::string& moves) {
    return fmt::format("{:{}}  {:{}}{}\n", position, width, moves.empty() ? value : value + ' ',
                       moves.empty() ? 0 : 14, moves);
  };
  const auto row_text = [line](const TableRow& row) {
    const bool is_bounded = row.within_plies && !row.verdict.distance;
    const bool holds = !row.verdict.value() && row.verdict.at_least == Value::draw;
    return line(row.position,
                is_bounded ? fmt::format("win within {}", *row.within_plies)
                : holds    ? "at least draw"
                           : verdict_text(row.verdict),
                spaced(row.moves.best));
  };
  const std::string after_the_rows =
      table.haven.empty() ? "" : wrapped("The rows end where the side is safe. " + table.haven);
  return {line("position", "to move", "best moves"), row_text, "",
          after_the_rows + rules_text(table.game.rules())};
}

}  // namespace solve::tools
