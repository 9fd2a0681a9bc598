#include "games/rambots/notation.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;

Json counts_json(const std::map<int, Uint128>& counts) {
  Json json = Json::object();
  for (const auto& [key, count] : counts) json[std::to_string(key)] = count_json(count);
  return json;
}

Json actions_run_json(const rambots::ActionsRun& ran) {
  Json json = Json::array();
  for (const auto& [robot, action] : ran) {
    json.push_back(Json::array({name_of(robot), name_of(action)}));
  }
  return json;
}

Json branch_json(const rambots::Setup& setup, const rambots::TreeNode& node,
                 const rambots::TreeNode::Branch& branch) {
  Json json;
  for (const rambots::Action action : branch.actions) json["actions"].push_back(name_of(action));
  json["combinations"] = count_json(branch.combinations);
  json["share"] = static_cast<double>(branch.combinations) / static_cast<double>(node.combinations);
  json["endings"] = nullptr;
  for (const auto& [reached, count] : branch.endings) {
    Json goals;
    for (const Colour robot : setup.robots()) goals[name_of(robot)] = reached[robot];
    json["endings"].push_back({{"goals", std::move(goals)},
                               {"winner", winner_json(setup, reached)},
                               {"combinations", count_json(count)}});
  }
  return json;
}

}  // namespace

Json tree_totals_json(const TreeResult& result) {
  const rambots::TreeTotals& totals = result.totals;
  Json json = scenario_result(result.file);
  put_engine(json, "tree", result.tree.is_complete);
  json["combinations"] = count_json(totals.combinations);
  json["outcomes"] = totals.outcomes;
  for (const Colour robot : result.file.scenario.setup.robots()) {
    const std::string name = name_of(robot);
    json["goals_reached"][name] = counts_json(result.by_goals(robot));
    json["wins"][name] = count_json(result.wins(robot));
    json["payoffs"][name] = counts_json(result.by_payoff(robot));
    for (rambots::Cell cell = 0; cell < 64; ++cell) {
      const Uint128 count = totals.by_final_cell[robot][cell];
      if (count > 0) json["final_cells"][name][rambots::cell_name(cell)] = count_json(count);
    }
  }
  json["node_limit"] = result.node_limit;
  json["cut"] = result.is_cut();
  json["opening"] = actions_run_json(result.tree.opening);
  return json;
}

Json tree_node_json(const TreeResult& result, std::size_t id, const Budget& budget) {
  // The first few cost nothing, so a tree that was cut short in time is still written.
  if (id % 128 == 127) budget.check();
  const rambots::Setup& setup = result.file.scenario.setup;
  const rambots::TreeNode& node = result.tree.nodes[id];
  Json json = {{"id", id},
               {"combinations", count_json(node.combinations)},
               {"final", !node.robot},
               {"cut", node.is_cut()}};
  json["state"] = state_json(setup, node.state);
  json["children"] = Json::array();
  if (!node.robot) {
    json["winner"] = winner_json(setup, node.state.reached);
    return json;
  }
  json["programs"] = programs_json(setup, node.rest);
  json["shows"] = {{"robot", name_of(*node.robot)}, {"slot", node.slot + 1}};
  for (const auto& branch : node.branches) {
    json["branches"].push_back(branch_json(setup, node, branch));
  }
  for (const auto& child : node.children) {
    json["children"].push_back({{"robot", name_of(*node.robot)},
                                {"action", name_of(child.action)},
                                {"node", child.node},
                                {"ran", actions_run_json(child.ran)}});
  }
  return json;
}

std::uint64_t pieces_in_play(const rambots::Scenario& scenario) {
  std::uint64_t pieces = 0;
  for (const Colour robot : scenario.setup.robots()) {
    pieces += scenario.start.pools[robot].size() + scenario.setup.goals(robot).size();
  }
  return pieces;
}

}  // namespace solve::tools
