// RAMbots' report: one round replayed, and the tree of what hidden actions can do.
#include <algorithm>

#include <fmt/format.h>

#include "games/rambots/analysis/choices.hpp"
#include "solver/base/random.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/resolve.hpp"
#include "tools/games/rambots/tree.hpp"
#include "tools/games/rambots/views.hpp"
#include "tools/report/page.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;
using rambots::Program;

constexpr int default_nodes = 1000;
constexpr int most_nodes_in_a_page = 20'000;

/// A scenario with no programs would give an empty page: it gets one hidden action a robot.
bool hide_first_actions(rambots::Scenario& scenario) {
  if (scenario.programs != rambots::Programs{}) return false;
  for (const Colour robot : scenario.setup.robots()) {
    if (scenario.start.pools[robot].size() > 0) scenario.programs[robot].push({});
  }
  return true;
}

/// Known programs have a tree of one node, so this hides the way that each one's last piece lies.
ScenarioFile with_last_headings_hidden(ScenarioFile file) {
  for (Program& program : file.scenario.programs) {
    if (program.length > 0) program.actions[program.length - 1].heading = rambots::hidden_heading;
  }
  return file;
}

ScenarioFile filled_at_random(ScenarioFile file, Random random) {
  for (const Colour robot : file.scenario.setup.robots()) {
    Program& program = file.scenario.programs[robot];
    for (int slot = 0; slot < program.length; ++slot) {
      if (!program.actions[slot].is_hidden()) continue;
      const auto choices = rambots::Choices::filling(program, file.scenario.start.pools[robot]);
      const auto options = choices.options(slot);
      program.actions[slot] = random.pick(options).action;
    }
  }
  return file;
}

Json narrated_round(const ScenarioFile& file) {
  Json round = resolve_result(file);
  for (Json& step : round["steps"]) {
    step["reason"] = step_reason(step);
    for (Json& event : step["events"]) event["text"] = event_text(event);
  }
  return round;
}

std::string known_round_verdict(const Json& round) {
  if (!round["winner"].is_null()) {
    return fmt::format("The {} robot wins the game in this round.",
                       round["winner"].get<std::string>());
  }
  std::vector<std::string> payoffs;
  for (const auto& [robot, payoff] : round["payoffs"].items()) {
    payoffs.push_back(fmt::format("{} {}{}", robot, payoff > 0 ? "+" : "", payoff.get<int>()));
  }
  return fmt::format("Nobody wins in this round. The payoffs are {}.", fmt::join(payoffs, ", "));
}

std::string hidden_round_verdict(const Json& tree) {
  std::string verdict =
      fmt::format("The hidden actions can be filled in {} ways, which lead to {} different {}.",
                  big_count_text(tree["combinations"]), big_count_text(tree["outcomes"]),
                  tree["outcomes"] == 1 ? "ending" : "endings");
  bool anyone_wins = false;
  for (const auto& [robot, wins] : tree["wins"].items()) {
    if (wins == 0) continue;
    anyone_wins = true;
    verdict += fmt::format(" The {} robot wins in {} of those ways.", robot,
                           share_text(wins, tree["combinations"]));
  }
  return anyone_wins ? verdict : verdict + " Nobody can win in this round.";
}

Exit report(Request& request) {
  require_a_place_for_the_page(request);
  const auto nodes =
      request.arguments().integer("nodes", 1, most_nodes_in_a_page).value_or(default_nodes);
  const Random random(seed_of(request.arguments()));
  ScenarioFile file = load_scenario(request);
  Json result = scenario_result(file);
  put_engine(result, "tree");
  const bool was_empty = hide_first_actions(file.scenario);
  const bool has_hidden = std::ranges::any_of(file.scenario.programs, &Program::has_hidden);
  Json round = narrated_round(filled_at_random(file, random));
  Json tree = tree_result(has_hidden ? file : with_last_headings_hidden(file), nodes,
                          request.timed_budget(rambots_default_seconds));
  result["run"] = tree["run"];
  tree.erase("run");
  result["hidden"] = was_empty ? "first-actions" : has_hidden ? "as-given" : "last-headings";
  result["verdict"] = has_hidden ? hidden_round_verdict(tree) : known_round_verdict(round);
  put_about(result, request.game().info);
  result["round"] = std::move(round);
  result["tree"] = std::move(tree);
  answer_with_page(request, std::move(result));
  return Exit::answered;
}

}  // namespace

void add_rambots_report(GameEntry& entry) {
  entry.actions.push_back(
      {.name = "report",
       .summary = "Write a web page that replays a scenario's round and unfolds its tree",
       .order = 35,
       .examples = {"solve rambots report round.json -o round.html",
                    "solve rambots report round.json --program \"red=g2N ?\" -o round.html"},
       .flags = {program_flag(),
                 {"nodes", "N", with_default("nodes of the tree to embed", default_nodes)},
                 seed_flag()},
       .operand = scenario_operand(),
       .applies = is_any_game,
       .run = report,
       .plain_format = ".html"});
}

}  // namespace solve::tools
