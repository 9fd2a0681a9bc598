// What RAMbots' actions work out. The files named *_view turn these into text, JSON and the rest.
#pragma once

#include <map>
#include <variant>
#include <vector>

#include "games/rambots/analysis/playtest.hpp"
#include "games/rambots/analysis/sampled.hpp"
#include "games/rambots/analysis/tree.hpp"
#include "games/rambots/round.hpp"
#include "solver/matrix/double_oracle.hpp"
#include "tools/games/rambots/scenario_file.hpp"

namespace solve::tools {

/// A round whose programs are all known.
struct RoundResult {
  ScenarioFile file;
  std::vector<rambots::Step> steps;

  const rambots::State& end() const {
    return steps.empty() ? file.scenario.start : steps.back().after;
  }
};

/// Throws InputError if an action is hidden.
RoundResult resolved_round(const ScenarioFile& file);

struct TreeResult {
  ScenarioFile file;
  rambots::TreeTotals totals;
  rambots::Tree tree;
  std::size_t node_limit;

  bool is_cut() const;
  /// The combinations, by the goals that the robot reaches, and by its payoff.
  std::map<int, Uint128> by_goals(rambots::Colour robot) const;
  std::map<int, Uint128> by_payoff(rambots::Colour robot) const;
  Uint128 wins(rambots::Colour robot) const;
};

/// How many nodes to unfold.
struct NodeLimit {
  /// If the user gave no number, it is `fallback`, or fewer if those would not fit.
  std::optional<std::size_t> asked;
  std::size_t fallback;
  /// What a node takes in the form that will be written.
  std::uint64_t bytes_a_node;
};

/// Throws ResourceError, with advice, if the totals or the nodes asked for do not fit the budget.
TreeResult unfolded_tree(const ScenarioFile& file, const NodeLimit& limit, const Budget& budget);

struct BestResult {
  ScenarioFile file;
  rambots::BestQuestion question;
  /// Read only if the answer is sampled.
  rambots::Sampling sampling;
  std::variant<rambots::BestAnswer, rambots::SampledAnswer> answer;
};

struct EquilibriumResult {
  ScenarioFile file;
  int actions;
  int rounds;
  bool shows_matrix;
  matrix::Equilibrium found;

  rambots::Colour robot(matrix::Side side) const { return file.scenario.setup.robots()[side]; }
};

struct RobotMatchResult {
  Rules rules;
  /// The file of the plan's start, if it has one.
  std::optional<ScenarioFile> file;
  rambots::PlaytestPlan plan;
  std::uint64_t games;
  NamedEstimates figures;
};

struct RoundReport {
  /// Which actions the tree hides.
  enum class Hidden { as_given, last_headings, first_actions };

  ScenarioFile file;
  Hidden hidden;
  RoundResult round;
  TreeResult tree;
};

}  // namespace solve::tools
