#include "tools/views/sweep_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/results/measures.hpp"
#include "tools/views/csv.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

/// Rows whose columns are the union of their cells' names, in the order first seen.
class Grid {
 public:
  void new_row() { rows_.emplace_back(); }

  void put(const std::string& column, std::string cell) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(rows_[0], column) - rows_[0].begin());
    if (index == rows_[0].size()) rows_[0].push_back(column);
    rows_.back().resize(std::max(rows_.back().size(), index + 1));
    rows_.back()[index] = std::move(cell);
  }

  /// The heading first.
  std::vector<Row>& rows() { return rows_; }

 private:
  std::vector<Row> rows_{1};
};

std::string raw(const Json& json) {
  return json.is_null() ? "" : json.is_string() ? json.get<std::string>() : json.dump();
}

const Json& part(const Json& row, const char* key) {
  static const Json nothing = Json::object();
  return row.contains(key) ? row[key] : nothing;
}

}  // namespace

std::string sweep_text(const Json& result) {
  Grid grid;
  bool any_estimate = false;
  for (const Json& row : result["rows"]) {
    grid.new_row();
    for (const auto& [name, values] : result["vary"].items())
      grid.put(name, raw(row["rules"][name]));
    if (row.contains("value")) grid.put("to move", verdict_text(row));
    if (row.contains("counts")) grid.put("positions", scalar_text(row["counts"]["positions"]));
    for (const auto& [name, measure, figure] : flat_figures(part(row, "measures"))) {
      grid.put(name, measure->text(*figure));
    }
    for (const auto& [name, estimate] : part(row, "estimates").items()) {
      grid.put('~' + name,
               fmt::format("{:.3g} [{:.3g}, {:.3g}]", estimate["estimate"].get<double>(),
                           estimate["low"].get<double>(), estimate["high"].get<double>()));
      any_estimate = true;
    }
  }
  for (std::size_t i = 0; i < result["rows"].size(); ++i) {
    const Json& row = result["rows"][i];
    if (!row.contains("message")) continue;
    std::string status = scalar_text(row["status"]);
    std::ranges::replace(status, '_', ' ');
    grid.rows()[i + 1].push_back(fmt::format("{}: {}", status, scalar_text(row["message"])));
  }
  Json fixed = {{"rules", result["rules"]}};
  for (const auto& [name, values] : result["vary"].items()) fixed["rules"].erase(name);
  std::string heading;
  if (result.contains("position")) heading += "Position: " + raw(result["position"]) + '\n';
  if (result.contains("moves")) heading += "After: " + raw(result["moves"]) + '\n';
  return heading + text_table(grid.rows(), 0) +
         (any_estimate ? "\nColumns marked ~ are estimates from playtests, with 95% intervals.\n"
                       : "") +
         '\n' + rules_text(fixed);
}

std::string sweep_csv(const Json& result) {
  Grid grid;
  for (const Json& row : result["rows"]) {
    grid.new_row();
    for (const auto& [name, value] : row["rules"].items()) grid.put(name, raw(value));
    for (const char* key :
         {"position", "status", "message", "engine", "value", "distance", "no_result_within"}) {
      grid.put(key, raw(row.value(key, Json())));
    }
    for (const auto& [name, count] : part(row, "counts").items())
      grid.put("counts." + name, raw(count));
    for (const FlatFigure& flat : flat_figures(part(row, "measures")))
      grid.put(flat.name, raw(*flat.figure));
    for (const auto& [name, estimate] : part(row, "estimates").items()) {
      for (const char* key : {"estimate", "low", "high", "samples"}) {
        grid.put(fmt::format("{}.{}", name, key), raw(estimate[key]));
      }
    }
  }
  std::string csv;
  for (Row& row : grid.rows()) {
    row.resize(grid.rows()[0].size());
    csv += csv_row(CsvRow(row.begin(), row.end()));
  }
  return csv;
}

}  // namespace solve::tools
