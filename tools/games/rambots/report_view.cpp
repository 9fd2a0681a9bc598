
#include <fmt/format.h>

#include "games/rambots/notation.hpp"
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
  return fmt::format("Nobody wins in this round. The payoffs are {}.",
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
  return fmt::format(
      "The hidden actions can be filled in {} ways, which lead to {} different {}.{}",
      big_count_text(totals.combinations), big_count_text(totals.outcomes),
      totals.outcomes == 1 ? "ending" : "endings",
      wins.empty() ? " Nobody can win in this round." : wins);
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
