#include "games/rambots/analysis/equilibrium.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using matrix::column_side;
using matrix::Fraction;
using matrix::row_side;

constexpr int default_actions = 3;

std::string fraction_text(const Fraction& fraction) {
  return fraction.denominator() == 1
             ? std::to_string(fraction.numerator())
             : fmt::format("{}/{}", fraction.numerator(), fraction.denominator());
}

Json program_json(matrix::Strategy strategy) {
  return names_of(rambots::Program::of_code(strategy));
}

/// The likeliest first.
Json mixture_json(const matrix::Mixture& mixture) {
  std::vector<std::size_t> order(mixture.strategies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    return std::pair(-mixture.weights[i], mixture.strategies[i]);
  });
  Json json = Json::array();
  for (const std::size_t i : order) {
    json.push_back({{"program", program_json(mixture.strategies[i])},
                    {"probability", Fraction(mixture.weights[i], mixture.total).real()},
                    {"weight", mixture.weights[i]}});
  }
  return json;
}

Json equilibrium_result(const ScenarioFile& file, int actions, bool with_matrix,
                        const Budget& budget) {
  const matrix::Equilibrium found = solve_round(file.scenario, actions, budget);
  const rambots::Robots& robots = file.scenario.setup.robots();
  const Fraction lower = found.guarantees[row_side].bound;
  const Fraction upper = found.guarantees[column_side].bound;

  Json result = scenario_result(file);
  put_engine(result, "double-oracle", found.is_complete());
  result["actions"] = actions;
  result["robot"] = name_of(robots[row_side]);
  result["value"] = found.is_complete() ? Json(std::midpoint(lower.real(), upper.real())) : Json();
  result["exact_value"] = lower == upper ? Json(fraction_text(lower)) : Json();
  result["lower"] = lower.real();
  result["upper"] = upper.real();
  result["gap"] = found.gap();
  for (const matrix::Side side : {row_side, column_side}) {
    const std::string robot = name_of(robots[side]);
    const matrix::Guarantee& guarantee = found.guarantees[side];
    result["programs"][robot] =
        rambots::Choices::up_to(actions, file.scenario.start.pools[robots[side]]).count();
    result["strategies"][robot] = mixture_json(guarantee.mixture);
    result["certificate"][robot] = {{"best_response", program_json(guarantee.best_response)},
                                    {"bound", fraction_text(guarantee.bound)}};
    result["run"]["restricted_programs"][robot] = found.strategies[side].size();
    if (!with_matrix) continue;
    for (const matrix::Strategy strategy : found.strategies[side]) {
      result["matrix"][side == row_side ? "rows" : "columns"].push_back(program_json(strategy));
    }
  }
  if (with_matrix) result["matrix"]["payoffs"] = found.payoffs;
  result["run"]["iterations"] = found.iterations;
  return result;
}

std::string verdict(const Json& result) {
  const std::string opening = fmt::format("With up to {} a side, the value for {}",
                                          counted(result.at("actions").get<int>(), "action"),
                                          scalar_text(result.at("robot")));
  if (result.at("complete") != true) {
    return fmt::format("{} is unknown: it lies between {} and {}.", opening,
                       scalar_text(result.at("lower")), scalar_text(result.at("upper")));
  }
  const std::string value = scalar_text(result.at("value"));
  const std::string exact = scalar_text(result.at("exact_value"));
  if (result.at("exact_value").is_null() || exact == value) {
    return fmt::format("{} is {}.", opening, value);
  }
  return fmt::format("{} is {} ({}).", opening, exact, value);
}

std::string equilibrium_text(const Json& result) {
  Json scenario = result.at("scenario");
  scenario.erase("programs");
  std::string text = scenario_text(scenario) + '\n' + emphasised(verdict(result)) + '\n';
  if (result.at("complete") != true) text += "More --time or --memory may close the gap.\n";
  for (const auto& [robot, mixture] : result.at("strategies").items()) {
    std::vector<Row> rows = {{"probability", "program"}};
    for (const Json& entry : mixture) {
      rows.push_back({fmt::format("{:.6f}", entry.at("probability").get<double>()),
                      spaced(entry.at("program"))});
    }
    text += fmt::format(
        "\n{} plays {} of its {} programs:\n{}  The best response, {}, leaves {} with {}.\n", robot,
        mixture.size(), big_count_text(result.at("programs").at(robot)), text_table(rows),
        spaced(result.at("certificate").at(robot).at("best_response")),
        scalar_text(result.at("robot")),
        scalar_text(result.at(result.at("robot") == robot ? "lower" : "upper")));
  }
  return fmt::format("{}\nThe gap between the two is {}.\n{}", text, scalar_text(result.at("gap")),
                     rules_text(result));
}

/// Gambit reads \" as a quote, but has no safe way to write a backslash.
std::string nfg_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : one_line(text)) {
    quoted += letter == '"' ? "\\\"" : std::string(1, letter == '\\' ? '/' : letter);
  }
  return quoted + '"';
}

/// The outcome version of Gambit's format, which is the one that names strategies. It lists the
/// outcomes, and then each cell's by its number from 1, the first player's strategy varying
/// fastest.
std::string equilibrium_nfg(const Json& result) {
  const Json& table = result.at("matrix");
  std::string nfg = "NFG 1 R " + nfg_string(result.at("scenario").value("name", "RAMbots")) + " {";
  for (const auto& robot : result.at("strategies").items()) nfg += ' ' + nfg_string(robot.key());
  nfg += " }\n{\n";
  for (const char* side : {"rows", "columns"}) {
    nfg += '{';
    for (const Json& program : table.at(side)) nfg += ' ' + nfg_string(spaced(program));
    nfg += " }\n";
  }
  nfg +=
      "}\n" + nfg_string(verdict(result) + ' ' + std::string(trimmed(rules_text(result)))) + "\n\n";
  const auto payoffs = table.at("payoffs").get<matrix::Payoffs>();
  std::map<int, int> outcomes;
  for (const std::vector<int>& row : payoffs) {
    for (const int payoff : row) outcomes[payoff] = 0;
  }
  nfg += "{\n";
  int count = 0;
  for (auto& [payoff, number] : outcomes) {
    number = ++count;
    nfg += fmt::format("{{ \"{} {:+}\" {}, {} }}\n", scalar_text(result.at("robot")), payoff,
                       payoff, -payoff);
  }
  nfg += "}\n";
  for (std::size_t column = 0; column < table.at("columns").size(); ++column) {
    for (const std::vector<int>& row : payoffs) nfg += fmt::format("{} ", outcomes[row[column]]);
    nfg.back() = '\n';
  }
  return nfg;
}

Exit solve_equilibrium(Request& request) {
  const Arguments& arguments = request.arguments();
  const auto actions =
      arguments.integer("actions", 0, rambots::max_actions).value_or(default_actions);
  const bool with_matrix = arguments.has("matrix") || request.format() == ".nfg";
  request.answer(equilibrium_result(load_scenario(request), static_cast<int>(actions), with_matrix,
                                    request.timed_budget(rambots_default_seconds)),
                 equilibrium_text, {{".nfg", equilibrium_nfg}});
  return Exit::answered;
}

}  // namespace

Action rambots_equilibrium_action() {
  return {.name = "equilibrium",
          .summary = "Solve a two-player round: its value and both mixed strategies, certified",
          .order = 14,
          .examples = {"solve rambots equilibrium round.json --actions 3",
                       "solve rambots equilibrium round.json -o round.nfg"},
          .flags = {{"actions", "N", with_default("the most actions a side", default_actions)},
                    {"matrix", "", "add the restricted game to the JSON; -o FILE.nfg exports it"}},
          .operand = scenario_operand(),
          .applies = is_any_game,
          .run = solve_equilibrium,
          .formats = {".nfg"}};
}

}  // namespace solve::tools
