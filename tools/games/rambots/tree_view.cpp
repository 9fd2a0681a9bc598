
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;
using rambots::TreeNode;

/// The actions of one branch that lead to the same node.
struct Bundle {
  std::size_t node;
  std::string first;
  /// After the first.
  rambots::ActionsRun ran;
  std::string others{};

  std::string actions() const { return others.empty() ? first : first + " (or" + others + ')'; }
};

std::vector<Bundle> bundles_of(const TreeNode& node, const TreeNode::Branch& branch) {
  std::vector<Bundle> bundles;
  for (const TreeNode::Child& child : node.children) {
    if (std::ranges::count(branch.actions, child.action) == 0) continue;
    const auto same = std::ranges::find(bundles, child.node, &Bundle::node);
    if (same == bundles.end()) {
      bundles.push_back({child.node, name_of(child.action), child.ran});
    } else {
      same->others += ' ' + name_of(child.action);
    }
  }
  return bundles;
}

std::vector<std::string> unshown_actions(const TreeNode& node, const TreeNode::Branch& branch) {
  std::vector<std::string> names;
  for (const rambots::Action action : branch.actions) {
    if (std::ranges::count(node.children, action, &TreeNode::Child::action) == 0) {
      names.push_back(name_of(action));
    }
  }
  return names;
}

/// "not shown: g1N g1E and 12 more".
std::string unshown_text(std::vector<std::string> names) {
  constexpr std::size_t most_named = 8;
  const std::size_t count = names.size();
  names.resize(std::min(count, most_named));
  return fmt::format("not shown: {}{}", fmt::join(names, " "),
                     count > most_named ? fmt::format(" and {} more", count - most_named) : "");
}

std::vector<std::string> differences(const rambots::Setup& setup, const rambots::State& before,
                                     const rambots::State& after) {
  std::vector<std::string> found;
  const rambots::Board board = after.board;
  for (const Colour robot : setup.robots()) {
    const std::string name = name_of(robot);
    if (board.stance(robot) != before.board.stance(robot)) {
      found.push_back(fmt::format("{} {} {}", name, rambots::cell_name(board.cell(robot)),
                                  name_of(board.facing(robot))));
    }
    const int goals = after.reached[robot] - before.reached[robot];
    if (goals > 0) found.push_back(name + " reaches " + counted(goals, "goal"));
    for (const int kind : EachBit(before.pools[robot].kinds())) {
      const auto piece = rambots::Piece::at(kind);
      const int lost = before.pools[robot].count(piece) - after.pools[robot].count(piece);
      found.insert(found.end(), std::max(lost, 0), name + " loses " + name_of(piece));
    }
  }
  for (const Colour colour : rambots::colours) {
    const rambots::Thing thing = beacon(colour);
    const auto posture = [&](rambots::Board on) {
      return std::pair(on.cell(thing), on.is_upright(thing));
    };
    if (posture(board) == posture(before.board)) continue;
    found.push_back(fmt::format("{} beacon {} {}", name_of(colour),
                                rambots::cell_name(board.cell(thing)),
                                board.is_upright(thing) ? "upright" : "lying"));
  }
  return found;
}

std::string status_text(const rambots::Setup& setup, const TreeNode& node) {
  if (node.robot) return fmt::format("{}'s action {}?", name_of(*node.robot), node.slot + 1);
  const auto winner = setup.winner(node.state.reached);
  return winner ? name_of(*winner) + " wins" : "end";
}

std::string ran_text(const rambots::ActionsRun& ran) {
  std::vector<std::string> names;
  for (const auto& [robot, action] : ran) names.push_back(name_of(robot) + ' ' + name_of(action));
  return names.empty() ? "nothing runs yet" : fmt::format("runs {}", fmt::join(names, ", "));
}

/// "red 1 goal and green 2 goals".
std::string ending_name(const rambots::Setup& setup, const rambots::Reached& reached) {
  if (const auto winner = setup.winner(reached)) return name_of(*winner) + " wins";
  std::vector<std::string> parts;
  for (const Colour robot : setup.robots()) {
    if (reached[robot] > 0) parts.push_back(name_of(robot) + ' ' + counted(reached[robot], "goal"));
  }
  return parts.empty() ? "no goal" : listed(parts, "and");
}

/// "12.5% (5 actions): red 1 goal in 4.0%, no goal in 96.0%".
std::string branch_text(const rambots::Setup& setup, const TreeNode& node,
                        const TreeNode::Branch& branch) {
  // Wins that differ only in the losers' goals read as one ending. Those that score come first.
  std::vector<std::pair<std::string, Uint128>> endings;
  for (const auto& [ending, count] : std::views::reverse(branch.endings)) {
    const std::string name = ending_name(setup, ending);
    auto same = std::ranges::find(endings, name, &std::pair<std::string, Uint128>::first);
    if (same == endings.end()) same = endings.emplace(same, name, 0);
    same->second += count;
  }
  std::vector<std::string> parts;
  parts.reserve(endings.size());
  for (const auto& [name, count] : endings) {
    parts.push_back(endings.size() == 1 ? name
                                        : name + " in " + share_text(count, branch.combinations));
  }
  return fmt::format(
      "{} ({}): {}", share_text(branch.combinations, node.combinations),
      counted(branch.actions.size(), "action"),
      parts.empty() ? "too many endings to sort" : fmt::to_string(fmt::join(parts, ", ")));
}

std::string ways_text(Uint128 count) {
  return big_count_text(count) + (count == 1 ? " combination" : " combinations");
}

class Outline {
 public:
  Outline(const TreeResult& result, const Budget& budget)
      : setup_(result.file.scenario.setup),
        nodes_(result.tree.nodes),
        budget_(budget),
        is_shown_(nodes_.size()) {
    write_node({0, "start", result.tree.opening}, result.file.scenario.start, 1);
  }

  const std::string& text() const { return text_; }

 private:
  void write_line(int depth, std::string_view line) {
    text_ += fmt::format("{:{}}{}\n", "", 2 * depth, line);
  }

  void write_node(const Bundle& bundle, const rambots::State& before, int depth) {
    const TreeNode& node = nodes_[bundle.node];
    std::string line = fmt::format("{} -> #{}", bundle.actions(), bundle.node);
    if (is_shown_[bundle.node]) return write_line(depth, line + ", as above");
    is_shown_[bundle.node] = true;
    if (bundle.node % 1024 == 1023) budget_.check();
    line += ' ' + ran_text(bundle.ran);
    const auto changes = differences(setup_, before, node.state);
    if (!changes.empty()) line += fmt::format(": {}", fmt::join(changes, ", "));
    write_line(depth, line + "; " + status_text(setup_, node));
    for (const TreeNode::Branch& branch : node.branches) {
      write_line(depth + 1, emphasised(branch_text(setup_, node, branch)));
      for (const Bundle& next : bundles_of(node, branch)) write_node(next, node.state, depth + 2);
      const auto unshown = unshown_actions(node, branch);
      if (!unshown.empty()) write_line(depth + 2, unshown_text(unshown));
    }
  }

  const rambots::Setup& setup_;
  const std::vector<TreeNode>& nodes_;
  const Budget& budget_;
  std::vector<bool> is_shown_;
  std::string text_;
};

std::string totals_text(const TreeResult& result) {
  return fmt::format("{}, {}", ways_text(result.totals.combinations),
                     counted(result.totals.outcomes, "distinct outcome"));
}

std::string cut_text(const TreeResult& result) {
  if (!result.is_cut()) return "";
  return fmt::format("The tree is cut for display at {}; the totals are exact.",
                     result.tree.is_complete
                         ? counted(result.node_limit, "node") + " (--nodes)"
                         : counted(result.tree.nodes.size(), "node") + ", for lack of time");
}

bool is_a_win(const TreeResult& result, Colour robot, int goals) {
  return goals == std::ssize(result.file.scenario.setup.goals(robot));
}

std::string goals_text(const TreeResult& result) {
  std::vector<Row> rows = {{"robot", "result", "combinations", "share"}};
  for (const Colour robot : result.file.scenario.setup.robots()) {
    for (const auto& [goals, count] : result.by_goals(robot)) {
      rows.push_back({name_of(robot),
                      counted(goals, "goal") + (is_a_win(result, robot, goals) ? ", and wins" : ""),
                      big_count_text(count), share_text(count, result.totals.combinations)});
    }
  }
  return text_table(rows);
}

/// The inside of a quoted label. Graphviz reads escapes after a backslash, and HTML entities.
std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char letter : one_line(text)) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return escaped;
}

/// A box for the node, and one without a border for each of its branches.
std::string node_dot(const TreeResult& result, std::size_t id) {
  const rambots::Scenario& scenario = result.file.scenario;
  const TreeNode& node = result.tree.nodes[id];
  std::string label = fmt::format("#{}: {}\\l", id, ways_text(node.combinations));
  for (const std::string& change : differences(scenario.setup, scenario.start, node.state)) {
    label += change + "\\l";
  }
  std::string dot =
      fmt::format("  n{} [label=\"{}{}\\l\", style={}];\n", id, label,
                  status_text(scenario.setup, node), node.robot ? "solid" : "rounded");
  for (std::size_t i = 0; i < node.branches.size(); ++i) {
    const TreeNode::Branch& branch = node.branches[i];
    const auto unshown = unshown_actions(node, branch);
    dot += fmt::format("  b{0}_{1} [shape=plain, label=\"{2}\\l{3}\"];\n  n{0} -> b{0}_{1};\n", id,
                       i, branch_text(scenario.setup, node, branch),
                       unshown.empty() ? "" : unshown_text(unshown) + "\\l");
    for (const Bundle& bundle : bundles_of(node, branch)) {
      dot += fmt::format("  b{}_{} -> n{} [label=\"{}\\n{}\"];\n", id, i, bundle.node,
                         bundle.actions(), ran_text(bundle.ran));
    }
  }
  return dot;
}

}  // namespace

std::string tree_text(const TreeResult& result, const Budget& budget) {
  const std::string cut = cut_text(result);
  return fmt::format(
      "{}\n{}\n{}\n{}{}{}\n{}", scenario_text(result.file), emphasised(totals_text(result) + '.'),
      goals_text(result),
      wrapped("A line with an arrow shows a hidden action, what then runs and changes, and which "
              "action must be known next. Below it, that action's values are grouped by the goals "
              "that they can lead to, each group with its share of the combinations."),
      Outline(result, budget).text(), cut.empty() ? "" : cut + '\n', rules_text(result.file.rules));
}

std::string tree_dot(const TreeResult& result, const Budget& budget) {
  std::string title;
  for (const std::string& line :
       {result.file.name, totals_text(result), cut_text(result), rules_text(result.file.rules)}) {
    if (!line.empty()) title += dot_text(trimmed(line)) + "\\l";
  }
  std::string dot = fmt::format(
      "digraph rambots {{\n  label=\"{}\";\n  labelloc=t;\n  labeljust=l;\n  rankdir=LR;\n"
      "  node [shape=box];\n",
      title);
  for (std::size_t id = 0; id < result.tree.nodes.size(); ++id) {
    if (id % 1024 == 1023) budget.check();
    dot += node_dot(result, id);
  }
  return dot + "}\n";
}

std::string tree_csv(const TreeResult& result) {
  std::string csv = csv_row({"robot", "goals", "wins", "combinations", "share", "rules"});
  for (const Colour robot : result.file.scenario.setup.robots()) {
    for (const auto& [goals, count] : result.by_goals(robot)) {
      csv += csv_row({name_of(robot), goals, is_a_win(result, robot, goals) ? "yes" : "no",
                      fmt::format("{}", count),
                      static_cast<double>(count) / static_cast<double>(result.totals.combinations),
                      readings_cell(result.file.rules)});
    }
  }
  return csv;
}

}  // namespace solve::tools
