#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/tree.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

/// The actions that lead from one node to another.
struct Bundle {
  std::size_t node;
  std::string actions;
};

std::vector<Bundle> bundles_of(const Json& node) {
  std::vector<Bundle> bundles;
  for (const Json& child : node.at("children")) {
    const auto to = child.at("node").get<std::size_t>();
    const auto action = child.at("action").get<std::string>();
    const auto same = std::ranges::find(bundles, to, &Bundle::node);
    if (same == bundles.end()) {
      bundles.push_back({to, action});
    } else {
      same->actions += ' ' + action;
    }
  }
  return bundles;
}

std::vector<std::string> differences(const Json& before, const Json& after) {
  std::vector<std::string> found;
  for (const auto& [colour, bot] : after.at("bots").items()) {
    const Json& old = before.at("bots").at(colour);
    if (bot.at("at") != old.at("at") || bot.at("facing") != old.at("facing")) {
      found.push_back(fmt::format("{} {} {}", colour, scalar_text(bot.at("at")),
                                  scalar_text(bot.at("facing"))));
    }
    const auto goals = std::ssize(old.at("goals")) - std::ssize(bot.at("goals"));
    if (goals > 0) found.push_back(colour + " reaches " + counted(goals, "goal"));
    auto kept = bot.at("pool").get<std::vector<std::string>>();
    for (const Json& piece : old.at("pool")) {
      const auto copy = std::ranges::find(kept, piece.get<std::string>());
      if (copy == kept.end()) found.push_back(colour + " loses " + scalar_text(piece));
      if (copy != kept.end()) kept.erase(copy);
    }
  }
  for (const auto& [colour, beacon] : after.at("beacons").items()) {
    if (beacon == before.at("beacons").at(colour)) continue;
    found.push_back(fmt::format("{} beacon {} {}", colour, scalar_text(beacon.at("at")),
                                beacon.at("upright") == true ? "upright" : "lying"));
  }
  return found;
}

std::string status_text(const Json& node) {
  if (node.at("final") == true) {
    return node.at("winner").is_null() ? "end" : scalar_text(node.at("winner")) + " wins";
  }
  const Json& shows = node.at("shows");
  return fmt::format("{}'s action {}?{}", scalar_text(shows.at("robot")),
                     scalar_text(shows.at("slot")), node.at("cut") == true ? " (cut)" : "");
}

std::string ways_text(const Json& count) {
  return big_count_text(count) + (count == 1 ? " combination" : " combinations");
}

class Outline {
 public:
  explicit Outline(const Json& result) : tree_(result.at("tree")), is_shown_(tree_.size()) {
    write({0, "start"}, result.at("scenario"), 1);
  }

  const std::string& text() const { return text_; }

 private:
  void write(const Bundle& bundle, const Json& before, int depth) {
    const Json& node = tree_[bundle.node];
    text_ += fmt::format("{:{}}{} -> #{}", "", 2 * depth, bundle.actions, bundle.node);
    if (is_shown_[bundle.node]) {
      text_ += ", as above\n";
      return;
    }
    is_shown_[bundle.node] = true;
    const auto changes = differences(before, node.at("state"));
    if (!changes.empty()) text_ += fmt::format(" {};", fmt::join(changes, ", "));
    text_ += ' ' + status_text(node);
    if (node.at("combinations") != 1) text_ += " [" + big_count_text(node.at("combinations")) + ']';
    text_ += '\n';
    for (const Bundle& next : bundles_of(node)) write(next, node.at("state"), depth + 1);
  }

  const Json& tree_;
  std::vector<bool> is_shown_;
  std::string text_;
};

std::string totals_text(const Json& result) {
  return fmt::format("{}, {}", ways_text(result.at("combinations")),
                     counted(result.at("outcomes").get<std::uint64_t>(), "distinct outcome"));
}

std::string cut_text(const Json& result) {
  if (result.at("cut") != true) return "";
  return fmt::format("The tree is cut for display at {} (--nodes); the totals are exact.",
                     counted(result.at("node_limit").get<std::uint64_t>(), "node"));
}

std::string goals_text(const Json& result) {
  const Json& total = result.at("combinations");
  std::vector<Row> rows = {{"robot", "result", "combinations", "share"}};
  for (const auto& [robot, counts] : result.at("goals_reached").items()) {
    for (const auto& [goals, count] : counts.items()) {
      rows.push_back({robot, counted(std::stoi(goals), "goal"), big_count_text(count),
                      share_text(count, total)});
    }
    if (result.at("wins").at(robot) != 0) rows.back()[1] += ", and wins";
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

}  // namespace

std::string tree_text(const Json& result) {
  const std::string cut = cut_text(result);
  return fmt::format(
      "{}\n{}\n{}\n{}{}{}\n{}", scenario_text(result.at("scenario")),
      emphasised(totals_text(result) + '.'), goals_text(result),
      wrapped("Each line has the actions that lead to a node, what has changed, the hidden action "
              "that must be known next, and [the ways to fill the rest]."),
      Outline(result).text(), cut.empty() ? "" : cut + '\n', rules_text(result));
}

std::string tree_dot(const Json& result) {
  const Json& scenario = result.at("scenario");
  std::string title;
  for (const std::string& line :
       {scenario.value("name", ""), totals_text(result), cut_text(result), rules_text(result)}) {
    if (!line.empty()) title += dot_text(trimmed(line)) + "\\l";
  }
  std::string dot = fmt::format(
      "digraph rambots {{\n  label=\"{}\";\n  labelloc=t;\n  labeljust=l;\n  rankdir=LR;\n"
      "  node [shape=box];\n",
      title);
  for (const Json& node : result.at("tree")) {
    const auto id = node.at("id").get<std::size_t>();
    std::string label = fmt::format("#{}: {}\\l", id, ways_text(node.at("combinations")));
    for (const std::string& change : differences(scenario, node.at("state")))
      label += change + "\\l";
    const char* style = node.at("final") == true ? "rounded"
                        : node.at("cut") == true ? "dashed"
                                                 : "solid";
    dot +=
        fmt::format("  n{} [label=\"{}{}\\l\", style={}];\n", id, label, status_text(node), style);
    for (const Bundle& bundle : bundles_of(node)) {
      dot += fmt::format("  n{} -> n{} [label=\"{}\"];\n", id, bundle.node, bundle.actions);
    }
  }
  return dot + "}\n";
}

}  // namespace solve::tools
