#include "solver/error.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

constexpr std::size_t json_nodes = 1000;
constexpr std::size_t drawn_nodes = 100;
constexpr int most_shown_nodes = 200'000;

/// The nodes become text one at a time, which takes a tenth of the memory of one JSON value.
std::string tree_file(const Request& request, const TreeResult& result, const Budget& budget) {
  Json json = tree_totals_json(result);
  json["run"]["states"] = result.totals.states;
  request.add_run_facts(json);
  std::string text = readable_json(json);
  text.erase(text.rfind("\n}"));
  for (std::size_t id = 0; id < result.tree.nodes.size(); ++id) {
    text += id == 0 ? ",\n  \"tree\": [\n    " : ",\n    ";
    text += compact_json(tree_node_json(result, id, budget));
  }
  return text += "\n  ]\n}\n";
}

std::string tree_format(const Request& request) {
  const Arguments& arguments = request.arguments();
  if (request.format() == ".csv" && arguments.has("nodes")) {
    throw InputError("--nodes has no effect on CSV, which holds the totals alone");
  }
  if (!arguments.has("dot")) return request.format();
  if (arguments.has("json") || request.named_format().value_or(".dot") != ".dot") {
    throw InputError("--dot cannot go with --json, or with an -o file of another format");
  }
  return ".dot";
}

Exit show_tree(Request& request) {
  const std::string format = tree_format(request);
  const ScenarioFile file = load_scenario(request);
  // Measured, with room for the text to grow and to be copied.
  const std::uint64_t bytes_a_node =
      format == ".json" ? 4000 + 16 * pieces_in_play(file.scenario) : 1000;
  const NodeLimit limit{request.arguments().integer("nodes", 1, most_shown_nodes),
                        format == ".json"  ? json_nodes
                        : format == ".csv" ? 1
                                           : drawn_nodes,
                        bytes_a_node};
  const Budget budget = request.timed_budget(rambots_default_seconds);
  const TreeResult result = unfolded_tree(file, limit, budget);
  request.output().write(format == ".json"  ? tree_file(request, result, budget)
                         : format == ".dot" ? tree_dot(result, budget)
                         : format == ".csv" ? tree_csv(result)
                                            : tree_text(result, budget));
  request.output().commit();
  return Exit::answered;
}

}  // namespace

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
      .formats = {".dot", ".csv"}};
}

}  // namespace solve::tools
