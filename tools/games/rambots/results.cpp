#include "tools/games/rambots/results.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/base/memory.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

rambots::TreeTotals totals_or_advice(const rambots::Scenario& scenario, const Budget& budget) {
  const std::string advice =
      ". Narrow it: write fewer ?, name a hidden action's piece (g2?), or shorten a program";
  try {
    return with_shortage_reported([&] { return count_tree(scenario, budget); });
  } catch (const Stopped&) {
    if (was_interrupted()) throw;
    throw Stopped("the tree ran out of time" + advice + "; or raise --time");
  } catch (const ResourceError&) {
    throw ResourceError("the tree needs more memory" + advice + "; or raise --memory");
  }
}

}  // namespace

RoundResult resolved_round(const ScenarioFile& file) {
  const rambots::Scenario& scenario = file.scenario;
  for (const rambots::Colour robot : scenario.setup.robots()) {
    if (scenario.programs[robot].has_hidden()) {
      throw InputError("programs." + name_of(robot) +
                       " has a hidden action (?); fill it in, or use tree or best");
    }
  }
  return {file, narrate_round(scenario.setup, scenario.start, scenario.programs)};
}

bool TreeResult::is_cut() const {
  return std::ranges::any_of(tree.nodes, &rambots::TreeNode::is_cut);
}

std::map<int, Uint128> TreeResult::by_goals(rambots::Colour robot) const {
  std::map<int, Uint128> counts;
  for (const auto& [reached, count] : totals.by_goals) counts[reached[robot]] += count;
  return counts;
}

std::map<int, Uint128> TreeResult::by_payoff(rambots::Colour robot) const {
  std::map<int, Uint128> counts;
  for (const auto& [reached, count] : totals.by_goals) {
    counts[file.scenario.setup.payoff(robot, reached)] += count;
  }
  return counts;
}

Uint128 TreeResult::wins(rambots::Colour robot) const {
  Uint128 total = 0;
  for (const auto& [reached, count] : totals.by_goals) {
    if (file.scenario.setup.winner(reached) == robot) total += count;
  }
  return total;
}

TreeResult unfolded_tree(const ScenarioFile& file, const NodeLimit& limit, const Budget& budget) {
  // Measured, for a node while the tree is being unfolded.
  constexpr std::uint64_t unfolding_bytes = 4000;
  // A line to an ending has a node for each action, and so many always fit.
  constexpr std::size_t longest_line = 4 * rambots::max_actions + 1;
  const std::size_t fit =
      std::max<std::size_t>(longest_line, budget.memory / (unfolding_bytes + limit.bytes_a_node));
  const std::size_t wanted = limit.asked.value_or(std::min(limit.fallback, fit));
  TreeResult result{file, totals_or_advice(file.scenario, budget), {}, wanted};
  // One line past what fits is enough to show that the rest would not. Half of the time that is
  // left is for writing the nodes.
  result.tree = unfold_tree(file.scenario, result.totals, std::min(wanted, fit + longest_line),
                            budget.share(0.5));
  if (result.tree.nodes.size() > fit) {
    throw ResourceError(fmt::format("more than {} do not fit in {}; lower --nodes",
                                    counted(fit, "node"),
                                    memory_text(static_cast<double>(budget.memory))));
  }
  return result;
}

}  // namespace solve::tools
