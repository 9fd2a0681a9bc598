
#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/views.hpp"
#include "tools/report/page.hpp"

namespace solve::tools {
namespace {

std::string known_round_verdict(const RoundResult& round) {
  const rambots::Setup& setup = round.file.scenario.setup;
  if (const auto winner = setup.winner(round.end().reached)) {
    return fmt::format("The {} robot wins the game in this round.", name_of(*winner));
  }
  std::vector<std::string> goals;
  for (const rambots::Colour robot : setup.robots()) {
    const int count = round.end().reached[robot];
    if (count > 0)
      goals.push_back(fmt::format("{} reaches {}", name_of(robot), counted(count, "goal")));
  }
  return fmt::format("In this round {}, and nobody wins the game yet. The payoffs are {}.",
                     goals.empty() ? "no robot reaches a goal" : listed(goals, "and"),
                     payoffs_text(setup, round.end().reached));
}

std::string hidden_round_verdict(const TreeResult& tree) {
  const rambots::TreeTotals& totals = tree.totals;
  std::string wins;
  for (const rambots::Colour robot : tree.file.scenario.setup.robots()) {
    if (tree.wins(robot) == 0) continue;
    wins += fmt::format(" The {} robot wins in {} of those ways.", name_of(robot),
                        share_text(tree.wins(robot), totals.combinations));
  }
  std::vector<std::string> scorers;
  for (const rambots::Colour robot : tree.file.scenario.setup.robots()) {
    const auto counts = tree.by_goals(robot);
    if (!counts.empty() && counts.rbegin()->first > 0) scorers.push_back(name_of(robot));
  }
  if (wins.empty()) {
    wins = scorers.empty()
               ? " No robot can reach a goal in this round."
               : fmt::format(
                     " A goal can be reached by {}, but nobody can win the game in this round.",
                     listed(scorers, "and"));
  }
  return fmt::format(
      "The hidden actions can be filled in {} ways, which lead to {} different {}.{}",
      big_count_text(totals.combinations), big_count_text(totals.outcomes),
      totals.outcomes == 1 ? "ending" : "endings", wins);
}

}  // namespace

Json round_report_json(const RoundReport& report, const Budget& budget) {
  constexpr std::array hidden_names = {"as-given", "last-headings", "first-actions"};
  Json json = scenario_result(report.file);
  put_engine(json, "tree", report.tree.tree.is_complete);
  json["run"]["states"] = report.tree.totals.states;
  json["hidden"] = hidden_names[static_cast<int>(report.hidden)];
  json["verdict"] = report.hidden == RoundReport::Hidden::last_headings
                        ? known_round_verdict(report.round)
                        : hidden_round_verdict(report.tree);
  put_about(json, rambots::info(), report.file.rules);
  json["round"] = round_json(report.round, true);
  Json tree = tree_totals_json(report.tree);
  for (std::size_t id = 0; id < report.tree.tree.nodes.size(); ++id) {
    tree["tree"].push_back(tree_node_json(report.tree, id, budget));
  }
  json["tree"] = std::move(tree);
  return json;
}

}  // namespace solve::tools
