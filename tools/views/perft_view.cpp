#include "tools/views/perft_view.hpp"

#include "solver/text.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {

Json perft_json(const PerftResult& result) {
  Json json = new_result(result.game.info(), result.game.rules());
  put_engine(json, "enumeration", result.complete);
  json["position"] = result.game.format(result.position);
  for (const std::uint64_t count : result.sequences) json["perft"].push_back(count_json(count));
  return json;
}

std::string perft_text(const PerftResult& result) {
  std::vector<Row> rows = {{"plies", "move sequences"}};
  for (const std::uint64_t count : result.sequences) {
    rows.push_back({std::to_string(rows.size()), grouped(count)});
  }
  return text_table(rows, 0) + rules_text(result.game.rules());
}

std::string perft_csv(const PerftResult& result) {
  std::string csv = csv_row({"plies", "sequences", "position", "rules"});
  int plies = 0;
  for (const std::uint64_t count : result.sequences) {
    csv += csv_row({++plies, count, result.game.format(result.position), rules_cell(result.game)});
  }
  return csv;
}

}  // namespace solve::tools
