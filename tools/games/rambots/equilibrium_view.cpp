
#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using matrix::column_side;
using matrix::Rational;
using matrix::row_side;
using matrix::Side;

struct MixedProgram {
  rambots::Program program;
  std::int64_t weight;
  double probability;
};

/// The likeliest first.
std::vector<MixedProgram> mixed_programs(const matrix::Mixture& mixture) {
  std::vector<MixedProgram> programs;
  programs.reserve(mixture.strategies.size());
  for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
    programs.push_back(
        {rambots::Program::of_code(mixture.strategies[i]), mixture.weights[i],
         static_cast<double>(mixture.weights[i]) / static_cast<double>(mixture.total)});
  }
  std::ranges::sort(programs, {}, [](const MixedProgram& one) {
    return std::pair(-one.weight, one.program.code());
  });
  return programs;
}

std::string strategy_text(matrix::PureStrategy strategy) {
  return program_text(rambots::Program::of_code(strategy));
}

Json strategy_json(matrix::PureStrategy strategy) {
  return names_of(rambots::Program::of_code(strategy));
}

std::uint64_t programs_of(const EquilibriumResult& result, Side side) {
  const rambots::Pool pool = result.file.scenario.start.pools[result.robot(side)];
  return rambots::Choices::up_to(result.actions, pool).count();
}

double bound_of(const EquilibriumResult& result, Side side) {
  return matrix::real(result.found.guarantees[side].bound);
}

double midpoint_of(const EquilibriumResult& result) {
  return std::midpoint(bound_of(result, row_side), bound_of(result, column_side));
}

std::optional<std::string> exact_value(const EquilibriumResult& result) {
  const Rational& lower = result.found.guarantees[row_side].bound;
  if (lower != result.found.guarantees[column_side].bound) return std::nullopt;
  return lower.str();
}

Json matrix_json(const matrix::Equilibrium& found) {
  Json json = {{"rows", Json::array()}, {"columns", Json::array()}, {"payoffs", Json::array()}};
  for (const Side side : matrix::sides) {
    for (const matrix::PureStrategy strategy : found.strategies[side]) {
      json[side == row_side ? "rows" : "columns"].push_back(strategy_json(strategy));
    }
  }
  for (const std::vector<Rational>& row : found.payoffs) {
    Json line = Json::array();
    for (const Rational& payoff : row) {
      line.push_back(denominator(payoff) == 1 ? Json(payoff.convert_to<int>())
                                              : Json(matrix::real(payoff)));
    }
    json["payoffs"].push_back(std::move(line));
  }
  return json;
}

std::string value_sentence(const EquilibriumResult& result) {
  const std::string opening =
      fmt::format("With up to {} a side, the value for {}{}", counted(result.actions, "action"),
                  name_of(result.robot(row_side)),
                  result.rounds > 1 ? " over " + counted(result.rounds, "round") : "");
  if (!result.found.is_complete()) {
    return fmt::format("{} is unknown: it lies between {:.6g} and {:.6g}.", opening,
                       bound_of(result, row_side), bound_of(result, column_side));
  }
  const std::string value = fmt::format("{:.6g}", midpoint_of(result));
  const std::string exact = exact_value(result).value_or(value);
  if (exact == value) return fmt::format("{} is {}.", opening, value);
  return fmt::format("{} is {} ({}).", opening, exact, value);
}

std::string guarantee_text(const EquilibriumResult& result, Side side) {
  const matrix::Guarantee& guarantee = result.found.guarantees[side];
  std::vector<Row> rows = {{"probability", "program"}};
  for (const MixedProgram& one : mixed_programs(guarantee.mixture)) {
    rows.push_back({fmt::format("{:.6f}", one.probability), program_text(one.program)});
  }
  const std::string certificate =
      guarantee.best_response ? fmt::format("The best response, {}, leaves {} with {:.6g}.",
                                            strategy_text(*guarantee.best_response),
                                            name_of(result.robot(row_side)), bound_of(result, side))
                              : "Nothing is proved of this program.";
  return fmt::format("\n{} plays {} of its {} programs{}:\n{}  {}\n", name_of(result.robot(side)),
                     rows.size() - 1, grouped(programs_of(result, side)),
                     result.rounds > 1 ? " in the first round" : "", text_table(rows), certificate);
}

std::string matrix_text(const EquilibriumResult& result) {
  const matrix::Equilibrium& found = result.found;
  std::vector<Row> columns;
  std::vector<Row> rows = {{""}};
  for (const matrix::PureStrategy strategy : found.strategies[column_side]) {
    rows[0].push_back(fmt::format("#{}", rows[0].size()));
    columns.push_back({rows[0].back(), strategy_text(strategy)});
  }
  for (std::size_t row = 0; row < found.payoffs.size(); ++row) {
    rows.push_back({strategy_text(found.strategies[row_side][row])});
    for (const Rational& payoff : found.payoffs[row]) rows.back().push_back(payoff.str());
  }
  return fmt::format("\nThe restricted game, with {}'s payoffs:\n{}\n{}'s programs in it:\n{}",
                     name_of(result.robot(row_side)), text_table(rows),
                     name_of(result.robot(column_side)), text_table(columns));
}

std::string matrix_csv(const EquilibriumResult& result) {
  const matrix::Equilibrium& found = result.found;
  CsvRow headings = {name_of(result.robot(row_side)) + " against " +
                     name_of(result.robot(column_side))};
  for (const matrix::PureStrategy strategy : found.strategies[column_side]) {
    headings.emplace_back(strategy_text(strategy));
  }
  std::string csv = csv_row(headings);
  for (std::size_t row = 0; row < found.payoffs.size(); ++row) {
    CsvRow cells = {strategy_text(found.strategies[row_side][row])};
    for (const Rational& payoff : found.payoffs[row]) cells.emplace_back(matrix::real(payoff));
    csv += csv_row(cells);
  }
  return csv;
}

/// Gambit reads \" as a quote, but has no safe way to write a backslash.
std::string nfg_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : one_line(text)) {
    quoted += letter == '"' ? "\\\"" : std::string(1, letter == '\\' ? '/' : letter);
  }
  return quoted + '"';
}

}  // namespace

Json equilibrium_json(const EquilibriumResult& result) {
  const matrix::Equilibrium& found = result.found;
  const auto exact = exact_value(result);
  Json json = scenario_result(result.file);
  put_engine(json, "double-oracle", found.is_complete());
  json["actions"] = result.actions;
  json["rounds"] = result.rounds;
  json["robot"] = name_of(result.robot(row_side));
  json["value"] = found.is_complete() ? Json(midpoint_of(result)) : Json();
  json["exact_value"] = exact ? Json(*exact) : Json();
  json["lower"] = bound_of(result, row_side);
  json["upper"] = bound_of(result, column_side);
  json["gap"] = found.gap();
  json["tie_break"] = "guess";
  for (const Side side : matrix::sides) {
    const std::string robot = name_of(result.robot(side));
    const matrix::Guarantee& guarantee = found.guarantees[side];
    json["programs"][robot] = programs_of(result, side);
    for (const MixedProgram& one : mixed_programs(guarantee.mixture)) {
      json["strategies"][robot].push_back({{"program", names_of(one.program)},
                                           {"probability", one.probability},
                                           {"weight", one.weight}});
    }
    json["certificate"][robot] = {
        {"best_response",
         guarantee.best_response ? strategy_json(*guarantee.best_response) : Json()},
        {"bound", guarantee.bound.str()}};
    json["run"]["restricted_programs"][robot] = found.strategies[side].size();
  }
  if (result.shows_matrix) json["matrix"] = matrix_json(found);
  json["run"]["iterations"] = found.iterations;
  return json;
}

std::string equilibrium_text(const EquilibriumResult& result) {
  ScenarioFile shown = result.file;
  shown.scenario.programs = {};
  return fmt::format(
      "{}\n{}\n{}{}{}{}\n{}{}", scenario_text(shown), emphasised(value_sentence(result)),
      result.found.is_complete() ? "" : "More --time or --memory may close the gap.\n",
      guarantee_text(result, row_side), guarantee_text(result, column_side),
      result.shows_matrix ? matrix_text(result) : "",
      wrapped(
          fmt::format("The gap between the two is {:.6g}. These figures are proved. The choice "
                      "among equal programs is a guess, at which stands better for later rounds.",
                      result.found.gap())),
      rules_text(result.file.rules));
}

std::string equilibrium_csv(const EquilibriumResult& result) {
  if (result.shows_matrix) return matrix_csv(result);
  std::string csv = csv_row(
      {"robot", "program", "probability", "weight", "guarantees", "actions", "rounds", "rules"});
  for (const Side side : matrix::sides) {
    const Rational own_payoff = -result.found.most(other(side));
    for (const MixedProgram& one : mixed_programs(result.found.guarantees[side].mixture)) {
      csv += csv_row({name_of(result.robot(side)), program_text(one.program), one.probability,
                      one.weight, matrix::real(own_payoff), result.actions, result.rounds,
                      readings_cell(result.file.rules)});
    }
  }
  return csv;
}

// The outcome version of Gambit's format is the one that names strategies. It lists the outcomes,
// and then each cell's by its number from 1, the first player's strategy varying fastest.
std::string equilibrium_nfg(const EquilibriumResult& result) {
  const matrix::Equilibrium& found = result.found;
  const std::string first = name_of(result.robot(row_side));
  std::string nfg = fmt::format("NFG 1 R {} {{ {} {} }}\n{{\n",
                                nfg_string(result.file.name.empty() ? "RAMbots" : result.file.name),
                                nfg_string(first), nfg_string(name_of(result.robot(column_side))));
  for (const Side side : matrix::sides) {
    nfg += '{';
    for (const matrix::PureStrategy strategy : found.strategies[side]) {
      nfg += ' ' + nfg_string(strategy_text(strategy));
    }
    nfg += " }\n";
  }
  nfg += fmt::format("}}\n{}\n\n{{\n", nfg_string(value_sentence(result) +
                                                  " Rules: " + result.file.rules.as_flags()));
  std::map<Rational, int> outcomes;
  for (const std::vector<Rational>& row : found.payoffs) {
    for (const Rational& payoff : row) outcomes[payoff] = 0;
  }
  int count = 0;
  for (auto& [payoff, number] : outcomes) {
    number = ++count;
    nfg += fmt::format("{{ \"{0} {1}{2}\" {2}, {3} }}\n", first, payoff < 0 ? "" : "+",
                       payoff.str(), Rational(-payoff).str());
  }
  nfg += "}\n";
  for (std::size_t column = 0; column < found.strategies[column_side].size(); ++column) {
    for (const std::vector<Rational>& row : found.payoffs) {
      nfg += fmt::format("{} ", outcomes[row[column]]);
    }
    nfg.back() = '\n';
  }
  return nfg;
}

}  // namespace solve::tools
