#include "tools/games/rambots/tree.hpp"

#include <algorithm>
#include <map>

#include "games/rambots/analysis/census.hpp"
#include "games/rambots/analysis/tree.hpp"
#include "games/rambots/notation.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;

constexpr int json_nodes = 1000;
constexpr int drawn_nodes = 100;
constexpr int most_shown_nodes = 200'000;
/// Measured, for a node with four robots as JSON and as text.
constexpr std::uint64_t bytes_a_shown_node = 20'000;

Json counts_json(const std::map<int, Uint128>& counts) {
  Json json = Json::object();
  for (const auto& [key, count] : counts) json[std::to_string(key)] = count_json(count);
  return json;
}

void put_totals(Json& result, const rambots::Setup& setup, const rambots::Census& census) {
  result["combinations"] = count_json(census.combinations);
  result["outcomes"] = census.outcomes;
  for (const Colour robot : setup.robots()) {
    std::map<int, Uint128> goals;
    std::map<int, Uint128> payoffs;
    Uint128 wins = 0;
    for (const auto& [reached, count] : census.by_goals) {
      goals[reached[robot]] += count;
      payoffs[setup.payoff(robot, reached)] += count;
      if (setup.winner(reached) == robot) wins += count;
    }
    const std::string name = name_of(robot);
    result["goals_reached"][name] = counts_json(goals);
    result["wins"][name] = count_json(wins);
    result["payoffs"][name] = counts_json(payoffs);
    for (rambots::Cell cell = 0; cell < 64; ++cell) {
      const Uint128 count = census.by_final_cell[robot][cell];
      if (count > 0) result["final_cells"][name][rambots::cell_name(cell)] = count_json(count);
    }
  }
}

bool is_cut(const rambots::TreeNode& node) { return node.robot && node.children.empty(); }

Json node_json(const rambots::Setup& setup, const rambots::TreeNode& node, std::size_t id) {
  Json json = {{"id", id}, {"combinations", count_json(node.combinations)}};
  json["final"] = !node.robot;
  json["cut"] = is_cut(node);
  json["state"] = state_json(setup, node.state);
  if (node.robot) {
    json["programs"] = programs_json(setup, node.rest);
    json["shows"] = {{"robot", name_of(*node.robot)}, {"slot", node.slot + 1}};
  } else {
    const auto winner = setup.winner(node.state.reached);
    json["winner"] = winner ? Json(name_of(*winner)) : Json();
  }
  json["children"] = Json::array();
  for (const auto& child : node.children) {
    json["children"].push_back(
        {{"robot", name_of(*node.robot)}, {"action", name_of(child.action)}, {"node", child.node}});
  }
  return json;
}

rambots::Census census_or_advice(const rambots::Scenario& scenario, const Budget& budget) {
  const std::string advice =
      ". Narrow it: write fewer ?, name a hidden action's piece (g2?), or shorten a program";
  try {
    return take_census(scenario, budget);
  } catch (const Stopped&) {
    if (was_interrupted()) throw;
    throw Stopped("the tree ran out of time" + advice + "; or raise --time");
  } catch (const ResourceError& error) {
    throw ResourceError(error.what() + advice + "; or raise --memory");
  }
}

Exit show_tree(Request& request) {
  const bool as_dot = request.arguments().has("dot");
  const bool is_drawn = as_dot || request.format() != ".json";
  if (as_dot &&
      (request.arguments().has("json") || request.named_format().value_or(".dot") != ".dot")) {
    throw InputError("--dot cannot go with --json, or with an -o file of another format");
  }
  const auto nodes = request.arguments().integer("nodes", 1, most_shown_nodes);
  const Json result =
      tree_result(load_scenario(request), nodes.value_or(is_drawn ? drawn_nodes : json_nodes),
                  request.timed_budget(rambots_default_seconds));
  if (as_dot) {
    request.output().write(tree_dot(result));
    request.output().commit();
  } else {
    request.answer(result, tree_text, {{".dot", tree_dot}});
  }
  return Exit::answered;
}

}  // namespace

Json tree_result(const ScenarioFile& file, std::size_t most_nodes, const Budget& budget) {
  const rambots::Setup& setup = file.scenario.setup;
  const std::size_t fit = std::max<std::size_t>(json_nodes, budget.memory / bytes_a_shown_node);
  // One node's children past what fits are enough to show that the rest would not.
  constexpr std::size_t most_children = rambots::piece_kinds * rambots::headings.size();
  const auto nodes = unfold_tree(file.scenario, std::min(most_nodes, fit + most_children));
  if (nodes.size() > fit) {
    throw ResourceError("more than " + counted(fit, "node") + " do not fit in " +
                        in_bytes(budget.memory) + "; lower --nodes or raise --memory");
  }
  const rambots::Census census = census_or_advice(file.scenario, budget);
  Json result = scenario_result(file);
  put_engine(result, "tree");
  put_totals(result, setup, census);
  result["node_limit"] = most_nodes;
  result["cut"] = std::ranges::any_of(nodes, is_cut);
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    result["tree"].push_back(node_json(setup, nodes[id], id));
  }
  result["run"]["states"] = census.states;
  return result;
}

Action rambots_tree_action() {
  return {
      .name = "tree",
      .summary = "Count and show all that can happen when actions are hidden (? or g2?)",
      .order = 12,
      .examples = {"solve rambots tree round.json --program \"red=? ?\"",
                   "solve rambots tree round.json -o tree.dot"},
      .flags = {program_flag(),
                {"nodes", "N",
                 fmt::format(
                     "show at most this many nodes (default: {}, or {} in JSON); totals stay exact",
                     drawn_nodes, json_nodes)},
                {"dot", "", "write Graphviz DOT, as -o FILE.dot does"}},
      .operand = scenario_operand(),
      .applies = is_any_game,
      .run = show_tree,
      .formats = {".dot"}};
}

}  // namespace solve::tools
