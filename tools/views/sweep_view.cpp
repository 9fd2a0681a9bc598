#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/balance_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

/// Rows whose columns are the union of their cells' names, in the order first seen.
template <class Cell>
struct Grid {
  void put(const std::string& column, Cell cell) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(heading, column) - heading.begin());
    if (index == heading.size()) heading.push_back(column);
    rows.back().resize(std::max(rows.back().size(), index + 1));
    rows.back()[index] = std::move(cell);
  }

  std::vector<std::string> heading;
  std::vector<std::vector<Cell>> rows;
};

std::string status_name(SweepRow::Status status) {
  constexpr std::array names = {"solved", "estimated", "too_large", "invalid", "interrupted"};
  return names[static_cast<int>(status)];
}

/// The row's measures, but for lists.
Measurements single_measures(const SweepRow& row) {
  Measurements single = row.measures.value_or(Measurements());
  std::erase_if(single,
                [](const Measurement& one) { return one.measure->unit == Measure::Unit::list; });
  return single;
}

std::string change_text(const SweepRow& row) {
  if (row.varied.empty()) return "none (present rules)";
  return fmt::format("--{} {}", row.varied.front().first, row.varied.front().second);
}

Json row_json(const SweepResult& sweep, const SweepRow& row) {
  Json json = {{"rules", Json::object()}, {"status", status_name(row.status)}};
  for (const auto& [name, value] : row.rules) {
    json["rules"][name] = option_value_json(sweep.rules.option(name), value);
  }
  if (sweep.each) {
    json["present"] = row.varied.empty();
    json["changed"] = row.varied.empty() ? Json() : Json(row.varied.front().first);
  }
  if (row.unmet) json.update({{"meets", row.meets()}, {"unmet", *row.unmet}});
  if (row.position) json["position"] = *row.position;
  if (row.answer) {
    json["engine"] = name_of(row.answer->how.engine);
    put_verdict(json, row.answer->verdict);
    put_counts(json, row.answer->how.positions);
  }
  if (row.measures) json["measures"] = measures_json(*row.game, *row.measures);
  if (!row.message.empty()) json["message"] = row.message;
  for (const auto& [name, estimate] : row.estimates)
    json["estimates"][name] = estimate_json(estimate);
  if (!row.players.empty()) json["players"] = row.players;
  if (row.balance) {
    json["verdict"] = name_of(row.balance->verdict);
    json["balance"] = balance_keys(*row.balance);
  }
  return json;
}

void put_proof_cells(Grid<CsvCell>& grid, const std::optional<Answer>& answer) {
  const Verdict verdict = answer ? answer->verdict : Verdict();
  grid.put("engine", answer ? name_of(answer->how.engine) : "");
  grid.put("value", answer ? value_text(verdict) : "");
  grid.put("distance", verdict.distance);
  grid.put("no_result_within",
           answer && !verdict.value() ? CsvCell(verdict.no_result_within.value_or(0)) : CsvCell());
  if (!answer || !answer->how.positions) return;
  const auto& [counts, scope, classes, counting] = *answer->how.positions;
  grid.put("counts.positions", counts.positions());
  grid.put("counts.win", counts.win);
  grid.put("counts.loss", counts.loss);
  grid.put("counts.draw", counts.draw);
  if (classes) grid.put("counts.classes", *classes);
}

CsvCell amount_cell(const Amount& amount) {
  if (const auto* count = std::get_if<std::uint64_t>(&amount)) return *count;
  if (const auto* real = std::get_if<double>(&amount)) return *real;
  if (const auto* value = std::get_if<Value>(&amount)) return name_of(*value);
  return {};
}

}  // namespace

Json sweep_json(const SweepResult& sweep) {
  Json json = new_result(sweep.game, sweep.rules);
  if (sweep.position) json["position"] = *sweep.position;
  if (sweep.moves) json["moves"] = *sweep.moves;
  put_engine(json, "sweep", std::ranges::none_of(sweep.rows, [](const SweepRow& row) {
               return row.status == SweepRow::Status::too_large ||
                      row.status == SweepRow::Status::interrupted || !row.has_every_game;
             }));
  for (const Axis& axis : sweep.axes) {
    for (const std::string& value : axis.values) {
      json["vary"][axis.name].push_back(option_value_json(sweep.rules.option(axis.name), value));
    }
  }
  for (const SweepRow& row : sweep.rows) json["rows"].push_back(row_json(sweep, row));
  return json;
}

std::string sweep_text(const SweepResult& sweep) {
  std::vector<std::string> varied;
  varied.reserve(sweep.axes.size());
  for (const Axis& axis : sweep.axes) {
    if (!sweep.each) varied.push_back(axis.name);
  }
  Grid<std::string> grid;
  bool any_estimate = false;
  for (const SweepRow& row : sweep.rows) {
    grid.rows.emplace_back();
    if (sweep.each) grid.put("change", change_text(row));
    for (const std::string& name : varied) {
      grid.put(name, std::ranges::find(row.rules, name, &Variant::value_type::first)->second);
    }
    if (row.unmet) grid.put("meets", row.meets() ? "yes" : "no");
    if (row.answer) grid.put("to move", verdict_text(row.answer->verdict));
    if (row.answer && row.answer->how.positions && !sweep.each) {
      grid.put("positions", grouped(row.answer->how.positions->counts.positions()));
    }
    for (const Measurement& one : single_measures(row)) {
      grid.put(label_of(one), amount_text(*one.measure, one.amount));
    }
    if (row.balance) {
      grid.put("~verdict", std::string(name_of(row.balance->verdict)));
      grid.put("~player", row.balance->ladder.back().player);
    }
    const auto has_other_players = [&](const SweepRow& other) {
      return !other.players.empty() && other.players != row.players;
    };
    // The default player depends on the size of each variant.
    if (!row.players.empty() && std::ranges::any_of(sweep.rows, has_other_players))
      grid.put("~player", row.players[0]);
    for (const auto& [name, estimate] : row.estimates) {
      if (sweep.each && row.position && name != "advantage" && name != "draws") continue;
      grid.put('~' + name, fmt::format("{:.3g} [{:.3g}, {:.3g}]", estimate.estimate, estimate.low,
                                       estimate.high));
      any_estimate = true;
    }
    if (row.message.empty()) continue;
    std::string status = status_name(row.status);
    std::ranges::replace(status, '_', ' ');
    grid.rows.back().push_back(status + ": " + row.message);
  }
  grid.rows.insert(grid.rows.begin(), grid.heading);
  return (sweep.position ? "Position: " + *sweep.position + '\n' : "") +
         (sweep.moves ? "After: " + *sweep.moves + '\n' : "") + text_table(grid.rows, 0) +
         (any_estimate ? "\nColumns marked ~ are estimates from playtests, with 95% intervals.\n"
                       : "") +
         (sweep.each && sweep.rows.front().position
              ? sweep.position || sweep.moves
                    ? "The advantage is the share of wins less losses of the player to move.\n"
                    : "The advantage is the first player's share of wins less the second's.\n"
              : "") +
         '\n' + rules_text(sweep.rules, varied);
}

std::string sweep_csv(const SweepResult& sweep) {
  Grid<CsvCell> grid;
  for (const SweepRow& row : sweep.rows) {
    grid.rows.emplace_back();
    for (const auto& [name, value] : row.rules) grid.put(name, value);
    if (sweep.each) grid.put("change", row.varied.empty() ? "none" : row.varied.front().first);
    if (row.unmet) grid.put("meets", row.meets() ? "yes" : "no");
    grid.put("position", row.position);
    grid.put("status", status_name(row.status));
    grid.put("message", row.message);
    put_proof_cells(grid, row.answer);
    for (const Measurement& one : single_measures(row))
      grid.put(label_of(one), amount_cell(one.amount));
    if (row.balance) {
      grid.put("verdict", name_of(row.balance->verdict));
      grid.put("player", row.balance->ladder.back().player);
    }
    for (const auto& [name, estimate] : row.estimates) {
      grid.put(name + ".estimate", estimate.estimate);
      grid.put(name + ".low", estimate.low);
      grid.put(name + ".high", estimate.high);
      grid.put(name + ".samples", estimate.samples);
    }
  }
  std::string csv = csv_row(CsvRow(grid.heading.begin(), grid.heading.end()));
  for (CsvRow& row : grid.rows) {
    row.resize(grid.heading.size());
    csv += csv_row(row);
  }
  return csv;
}

}  // namespace solve::tools
