#include <fmt/format.h>

#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {

std::string label_of(const Measurement& measurement) {
  const std::string& name = measurement.measure->name;
  return measurement.slip ? fmt::format("{}({})", name, *measurement.slip) : name;
}

std::string amount_text(const Measure& measure, const Amount& amount) {
  const auto* real = std::get_if<double>(&amount);
  if (real == nullptr) return scalar_text(amount_json(amount));
  return measure.unit == Measure::Unit::share ? percent(*real) : fmt::format("{:.2f}", *real);
}

Json amount_json(const Amount& amount) {
  if (const auto* count = std::get_if<std::uint64_t>(&amount)) return *count;
  if (const auto* real = std::get_if<double>(&amount)) return *real;
  if (const auto* value = std::get_if<Value>(&amount)) return name_of(*value);
  return {};
}

Json measures_json(const AnyGame& game, const Measurements& measurements) {
  Json json = Json::object();
  for (const auto& [measure, slip, amount] : measurements) {
    Json& place = slip ? json[measure->name][fmt::format("{}", *slip)] : json[measure->name];
    const auto* moves = std::get_if<std::vector<ScoredMove>>(&amount);
    place = moves != nullptr ? scored_moves_json(game, *moves) : amount_json(amount);
  }
  return json;
}

std::string measures_text(const Measurements& measurements) {
  std::vector<Row> rows;
  std::string openings;
  for (const Measurement& one : measurements) {
    const auto* moves = std::get_if<std::vector<ScoredMove>>(&one.amount);
    if (moves == nullptr) {
      rows.push_back({label_of(one), amount_text(*one.measure, one.amount), one.measure->help});
      continue;
    }
    std::vector<Row> scored;
    for (const auto& [move, verdict] : *moves) scored.push_back({move.name, verdict_text(verdict)});
    openings = "\nOpenings, for the player who makes them:\n" + text_table(scored);
  }
  return (rows.empty() ? "" : "\nMeasures:\n" + text_table(rows)) + openings;
}

}  // namespace solve::tools
