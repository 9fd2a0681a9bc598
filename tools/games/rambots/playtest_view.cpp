
#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

std::string players_text(const rambots::PlaytestPlan& plan) {
  if (!plan.baseline) return fmt::format("{} {} players", plan.players, name_of(plan.policy));
  return fmt::format("1 {} and {}, who change seats with each game", name_of(plan.policy),
                     counted(plan.players - 1, name_of(*plan.baseline) + " player"));
}

}  // namespace

Json robot_match_json(const RobotMatchResult& result) {
  const rambots::PlaytestPlan& plan = result.plan;
  Json json =
      result.file ? scenario_result(*result.file) : new_result(rambots::info(), result.rules);
  put_engine(json, "playtest", result.games == plan.games);
  json["games"] = result.games;
  json["seed"] = count_json(plan.seed);
  json["players"] = plan.players;
  json["policy"] = name_of(plan.policy);
  if (plan.baseline) json["baseline"] = name_of(*plan.baseline);
  json["tries"] = plan.has_greedy_player() ? plan.tries : 1;
  json["max_rounds"] = plan.most_rounds;
  for (const auto& [name, figure] : result.figures) json["estimates"][name] = estimate_json(figure);
  return json;
}

std::string robot_match_text(const RobotMatchResult& result) {
  const rambots::PlaytestPlan& plan = result.plan;
  const double fair = 1.0 / plan.players;
  std::vector<Row> rows = {{"figure", "estimate (95% interval)", "games", ""}};
  for (const auto& [name, figure] : result.figures) {
    const bool is_wins = name.ends_with("_wins");
    rows.push_back({name, estimate_text(figure, name != "rounds"), grouped(figure.samples),
                    is_wins && figure.low > fair    ? "above a fair share"
                    : is_wins && figure.high < fair ? "below a fair share"
                                                    : ""});
  }
  return fmt::format(
      "{}{}\n{}\n{}{}",
      wrapped(fmt::format("{} between {}, from seed {}.", counted(result.games, "game"),
                          players_text(plan), plan.seed)),
      result.games == plan.games ? "" : "The run was stopped before the rest were played.\n",
      text_table(rows),
      wrapped("Wins are shares of the finished games, by seat and by the place of the robot's "
              "colour in the precedence stack (1 is the top). A fair share is " +
              percent(fair) +
              ", and one interval in twenty misses it by chance. These are estimates for these "
              "players, not values."),
      rules_text(result.rules));
}

std::string robot_match_csv(const RobotMatchResult& result) {
  const rambots::PlaytestPlan& plan = result.plan;
  std::string csv = csv_row({"figure", "estimate", "low", "high", "confidence", "samples",
                             "players", "policy", "baseline", "seed", "rules"});
  for (const auto& [name, figure] : result.figures) {
    csv +=
        csv_row({name, figure.estimate, figure.low, figure.high, confidence_level, figure.samples,
                 plan.players, name_of(plan.policy), plan.baseline ? name_of(*plan.baseline) : "",
                 plan.seed, readings_cell(result.rules)});
  }
  return csv;
}

}  // namespace solve::tools
