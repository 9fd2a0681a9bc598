// Each analysis against brute force over its programs.
#include <map>
#include <set>

#include <doctest/doctest.h>

#include "games/rambots/analysis/best.hpp"
#include "games/rambots/analysis/census.hpp"
#include "games/rambots/analysis/equilibrium.hpp"
#include "games/rambots/analysis/tree.hpp"
#include "solver/base/parallel.hpp"
#include "tests/rambots/random_scenario.hpp"

namespace solve::rambots {
namespace {

/// Small pools and many red pieces, so that beams often want what may be programmed.
Scenario hidden_scenario(int seed, std::uint64_t most) {
  Random random(seed, most);
  Scenario scenario = random_scenario(
      {.robots = 2 + seed % 3, .side = 3, .pool_size = 2 + seed % 5, .red_share = 0.5}, random);
  hide_actions(scenario, most, random);
  return scenario;
}

int payoff(const Scenario& scenario, Colour robot, const Programs& programs) {
  return scenario.setup.payoff(robot, play_round(scenario.setup, scenario.start, programs).reached);
}

void check_census(const Scenario& scenario) {
  Census plain;
  std::set<std::pair<std::uint64_t, std::array<char, 36>>> outcomes;
  for_each_lineup(all_fillings(scenario), [&](const Programs& programs) {
    const State end = play_round(scenario.setup, scenario.start, programs);
    ++plain.combinations;
    ++plain.by_goals[end.reached];
    for (const Colour robot : scenario.setup.robots()) {
      ++plain.by_final_cell[robot][end.board.cell(robot)];
    }
    std::array<char, 36> rest{};
    std::memcpy(rest.data(), end.pools.data(), 32);
    std::memcpy(rest.data() + 32, end.reached.data(), 4);
    outcomes.emplace(end.board.word, rest);
  });
  const Census census = take_census(scenario, {});
  REQUIRE((census.combinations == plain.combinations));
  REQUIRE(census.outcomes == outcomes.size());
  REQUIRE((census.by_goals == plain.by_goals));
  REQUIRE((census.by_final_cell == plain.by_final_cell));
}

/// Follows the programs down the tree.
const TreeNode& leaf_of(const std::vector<TreeNode>& tree, const Programs& programs) {
  const TreeNode* node = tree.data();
  while (node->robot) {
    const Action shown = programs[*node->robot].actions[node->slot];
    const auto child = std::ranges::find(node->children, shown, &TreeNode::Child::action);
    REQUIRE((child != node->children.end()));
    node = &tree[child->node];
  }
  return *node;
}

void check_tree(const Scenario& scenario) {
  const std::vector<TreeNode> tree = unfold_tree(scenario, 1'000'000);
  std::map<const TreeNode*, Uint128> arrivals;
  for_each_lineup(all_fillings(scenario), [&](const Programs& programs) {
    const TreeNode& leaf = leaf_of(tree, programs);
    REQUIRE(leaf.state == play_round(scenario.setup, scenario.start, programs));
    ++arrivals[&leaf];
  });
  for (const TreeNode& node : tree) {
    Uint128 below = 0;
    for (const auto& child : node.children) below += tree[child.node].combinations;
    REQUIRE((node.robot ? below == node.combinations : arrivals.contains(&node)));
  }
}

void check_best(const Scenario& scenario, const BestQuestion& question) {
  ByColour<std::vector<Program>> lists;
  for (const Colour robot : colours) lists[robot] = question.choices[robot].all();
  // By program, minus its total, so that the best sorts first.
  std::map<std::uint64_t, std::int64_t> costs;
  for_each_lineup(lists, [&](const Programs& programs) {
    const std::int64_t cost = -payoff(scenario, question.robot, programs);
    const auto [entry, is_new] = costs.try_emplace(programs[question.robot].code(), cost);
    if (is_new) return;
    entry->second =
        question.against == Against::worst ? std::max(entry->second, cost) : entry->second + cost;
  });
  std::set<std::pair<std::int64_t, std::uint64_t>> plain;
  for (const auto& [code, cost] : costs) plain.emplace(cost, code);
  REQUIRE(plain.size() == question.choices[question.robot].count());

  const BestAnswer answer = rank_programs(scenario, question, {});
  REQUIRE(answer.ranking.size() == std::min(question.places, plain.size()));
  auto expected = plain.begin();
  for (const BestProgram& best : answer.ranking) {
    REQUIRE(std::pair(-best.total, best.program.code()) == *expected++);
    if (question.against != Against::worst) continue;
    REQUIRE(payoff(scenario, question.robot, best.refutation) == best.total);
  }
  if (answer.combinations > 1) return;
  std::map<int, std::uint64_t> counts;
  for (const auto& entry : plain) ++counts[static_cast<int>(-entry.first)];
  REQUIRE(answer.payoff_counts == counts);
}

void check_all(int seeds, std::uint64_t most) {
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const Scenario scenario = hidden_scenario(seed, most);
    check_census(scenario);
    check_tree(scenario);
    for (const Against against : {Against::worst, Against::average}) {
      BestQuestion question{scenario.setup.robots()[0], {}, against, 1U + seed % 7};
      for (const Colour robot : colours) question.choices.push_back(choices_of(scenario, robot));
      check_best(scenario, question);
    }
  }
}

TEST_CASE("totals, trees and rankings equal brute force") { check_all(90, 700); }

TEST_CASE("larger totals, trees and rankings equal brute force" * doctest::test_suite("slow")) {
  with_threads(3, [] { check_all(120, 20'000); });
}

TEST_CASE("programs of any length are ranked as by brute force" * doctest::test_suite("slow")) {
  for (int seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Scenario scenario = random_scenario({.pool_size = 5, .red_share = 0.6}, random);
    const Colour own = scenario.setup.robots()[0];
    const Colour rival = scenario.setup.robots()[1];
    BestQuestion question{own, {}, static_cast<Against>(seed % 3), 12};
    for (const Colour robot : colours) question.choices.push_back(choices_of(scenario, robot));
    const bool is_known = question.against == Against::known;
    question.choices[own] = Choices::up_to(is_known ? 5 - seed % 2 : 2, scenario.start.pools[own]);
    if (!is_known) question.choices[rival] = Choices::up_to(2, scenario.start.pools[rival]);
    check_best(scenario, question);
  }
}

TEST_CASE("a cut tree keeps within its size, and a node has all its children or none") {
  for (int seed = 0; seed < 20; ++seed) {
    const Scenario scenario = hidden_scenario(seed, 1'000'000);
    const auto tree = unfold_tree(scenario, 60);
    CHECK(tree.size() <= 60);
    for (const TreeNode& node : tree) {
      Uint128 below = 0;
      for (const auto& child : node.children) below += tree.at(child.node).combinations;
      CHECK((below == 0 || below == node.combinations));
    }
  }
}

TEST_CASE("programs are counted with equal pieces as one choice") {
  Pool eight;
  for (int kind = 0; kind < 8; ++kind) eight += Pool(Piece::at(kind));
  CHECK(Choices::filling({.length = 5}, eight).count() == 21'000'000);
  CHECK(Choices::up_to(2, eight).count() == 1 + 40 + 40 * 35);
  CHECK(Choices::up_to(5, Pool(Piece::at(0), 2)).count() == 1 + 5 + 25);
  CHECK(Choices::up_to(5, Pool()).all() == std::vector<Program>(1));
}

TEST_CASE("the double oracle equals the full linear program" * doctest::test_suite("slow")) {
  int mixed = 0;
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Scenario scenario = random_scenario({.side = 3, .pool_size = 4, .red_share = 0}, random);
    const Colour first = scenario.setup.robots()[0];
    const Colour second = scenario.setup.robots()[1];
    const int actions = seed < 2 ? seed : 2;
    matrix::Payoffs payoffs;
    for (const Program& row : Choices::up_to(actions, scenario.start.pools[first]).all()) {
      payoffs.emplace_back();
      for (const Program& column : Choices::up_to(actions, scenario.start.pools[second]).all()) {
        Programs programs;
        programs[first] = row;
        programs[second] = column;
        payoffs.back().push_back(payoff(scenario, first, programs));
      }
    }
    const matrix::Equilibrium found = solve_round(scenario, actions, {});
    CHECK(found.gap() == 0);
    CHECK(found.guarantees[0].bound.real() ==
          doctest::Approx(matrix::MatrixGame(payoffs).solve().value).epsilon(1e-9));
    mixed += found.guarantees[0].mixture.strategies.size() > 1 ? 1 : 0;
  }
  CHECK(mixed >= 3);
}

}  // namespace
}  // namespace solve::rambots
