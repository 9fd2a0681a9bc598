// Each analysis against brute force over its programs.
#include <map>
#include <set>
#include <tuple>

#include <doctest/doctest.h>

#include "games/rambots/analysis/best.hpp"
#include "games/rambots/analysis/standing.hpp"
#include "games/rambots/analysis/tree.hpp"
#include "games/rambots/analysis/tree_totals.hpp"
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

void check_totals(const Scenario& scenario) {
  TreeTotals plain;
  std::set<std::pair<std::uint64_t, std::array<char, 36>>> outcomes;
  for_each_profile(all_fillings(scenario), [&](const Programs& programs) {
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
  const TreeTotals totals = count_tree(scenario, {});
  REQUIRE((totals.combinations == plain.combinations));
  REQUIRE(totals.outcomes == outcomes.size());
  REQUIRE((totals.by_goals == plain.by_goals));
  REQUIRE((totals.by_final_cell == plain.by_final_cell));
}

/// Follows the programs down the tree, and checks what runs on the way.
const TreeNode& leaf_of(const Scenario& scenario, const Tree& tree, const Programs& programs) {
  const TreeNode* node = tree.nodes.data();
  ActionsRun ran = tree.opening;
  while (node->robot) {
    const Action shown = programs[*node->robot].actions[node->slot];
    const auto child = std::ranges::find(node->children, shown, &TreeNode::Child::action);
    REQUIRE((child != node->children.end()));
    ran.insert(ran.end(), child->ran.begin(), child->ran.end());
    node = &tree.nodes[child->node];
  }
  const std::vector<Step> steps = narrate_round(scenario.setup, scenario.start, programs);
  REQUIRE(std::ranges::equal(ran, steps, {}, {},
                             [](const Step& step) { return std::pair(step.robot, step.action); }));
  return *node;
}

/// The goals of all the leaves below a node of a whole tree.
GoalCounts endings_below(const Tree& tree, std::size_t id) {
  const TreeNode& node = tree.nodes[id];
  if (!node.robot) return {{node.state.reached, node.combinations}};
  GoalCounts all;
  for (const TreeNode::Branch& branch : node.branches) {
    GoalCounts endings;
    for (const TreeNode::Child& child : node.children) {
      if (std::ranges::count(branch.actions, child.action) == 0) continue;
      const GoalCounts below = endings_below(tree, child.node);
      REQUIRE(below.size() == branch.endings.size());
      for (const auto& [reached, count] : below) {
        endings[reached] += count;
        all[reached] += count;
      }
    }
    REQUIRE((endings == branch.endings));
  }
  return all;
}

void check_tree(const Scenario& scenario) {
  const TreeTotals totals = count_tree(scenario, {});
  const Tree tree = unfold_tree(scenario, totals, 1'000'000, {});
  std::set<const TreeNode*> arrivals;
  for_each_profile(all_fillings(scenario), [&](const Programs& programs) {
    const TreeNode& leaf = leaf_of(scenario, tree, programs);
    REQUIRE(leaf.state == play_round(scenario.setup, scenario.start, programs));
    arrivals.insert(&leaf);
  });
  for (const TreeNode& node : tree.nodes) {
    Uint128 below = 0;
    for (const auto& child : node.children) below += tree.nodes[child.node].combinations;
    REQUIRE((node.robot ? below == node.combinations : arrivals.contains(&node)));
  }
  REQUIRE((endings_below(tree, 0) == totals.by_goals));
}

/// What breaks ties: the standing after the others' known programs, or else after none.
int standing_of(const Scenario& scenario, const BestQuestion& question, const Program& program) {
  Programs programs;
  for (const Colour robot : colours) {
    if (question.choices[robot].count() == 1) programs[robot] = question.choices[robot].all()[0];
  }
  programs[question.robot] = program;
  const State end = play_round(scenario.setup, scenario.start, programs);
  return standing_gain(scenario, question.robot, end.board, end.reached);
}

void check_best(const Scenario& scenario, const BestQuestion& question) {
  ByColour<std::vector<Program>> lists;
  for (const Colour robot : colours) lists[robot] = question.choices[robot].all();
  // By program, minus its total, so that the best sorts first.
  std::map<std::uint64_t, std::int64_t> costs;
  for_each_profile(lists, [&](const Programs& programs) {
    const std::int64_t cost = -payoff(scenario, question.robot, programs);
    const auto [entry, is_new] = costs.try_emplace(programs[question.robot].code(), cost);
    if (is_new) return;
    entry->second =
        question.against == Against::worst ? std::max(entry->second, cost) : entry->second + cost;
  });
  std::set<std::tuple<std::int64_t, int, std::uint64_t>> plain;
  for (const auto& [code, cost] : costs) {
    plain.emplace(cost, -standing_of(scenario, question, Program::of_code(code)), code);
  }
  REQUIRE(plain.size() == question.choices[question.robot].count());

  const BestAnswer answer = find_best_programs(scenario, question, {});
  REQUIRE(answer.leaders.size() == std::min(question.places, plain.size()));
  auto expected = plain.begin();
  for (const BestProgram& best : answer.leaders) {
    const auto [cost, standing, code] = *expected++;
    REQUIRE(std::pair(-best.total, best.program.code()) == std::pair(cost, code));
    if (question.against != Against::worst) continue;
    REQUIRE(payoff(scenario, question.robot, best.refutation) == best.total);
  }
  if (combinations_of_others(question) > 1) return;
  std::map<int, std::uint64_t> counts;
  for (const auto& entry : plain) ++counts[static_cast<int>(-std::get<0>(entry))];
  REQUIRE(answer.payoff_counts == counts);
}

void check_all(int seeds, std::uint64_t most) {
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const Scenario scenario = hidden_scenario(seed, most);
    check_totals(scenario);
    check_tree(scenario);
    for (const Against against : {Against::worst, Against::average}) {
      BestQuestion question{scenario.setup.robots()[0], {}, against, 1U + seed % 7};
      for (const Colour robot : colours) question.choices.push_back(choices_of(scenario, robot));
      check_best(scenario, question);
    }
  }
}

TEST_CASE("totals, trees and best programs equal brute force") { check_all(90, 700); }

TEST_CASE("larger totals, trees and best programs equal brute force" *
          doctest::test_suite("slow")) {
  with_threads(3, [] { check_all(120, 20'000); });
}

TEST_CASE("programs of any length are ordered as by brute force" * doctest::test_suite("slow")) {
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

TEST_CASE("a cut tree keeps within its size, and every node leads to an ending") {
  for (int seed = 0; seed < 20; ++seed) {
    const Scenario scenario = hidden_scenario(seed, 100'000);
    const std::size_t most = 21 + 3 * seed;
    const Tree tree = unfold_tree(scenario, count_tree(scenario, {}), most, {});
    CHECK(tree.nodes.size() <= most);
    for (const TreeNode& node : tree.nodes) {
      if (!node.robot) continue;
      CHECK(!node.children.empty());
      for (const auto& child : node.children) CHECK(child.node < tree.nodes.size());
      Uint128 below = 0;
      for (const auto& branch : node.branches) below += branch.combinations;
      CHECK((below == node.combinations));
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

TEST_CASE("every program is drawn equally often") {
  const Choices choices = Choices::up_to(2, Pool(Piece::at(0), 2) + Pool(Piece::at(4)));
  constexpr int draws_each = 400;
  Random random(1);
  std::map<std::uint64_t, int> counts;
  for (std::uint64_t i = 0; i < draws_each * choices.count(); ++i) {
    ++counts[choices.draw(random).code()];
  }
  // Five standard deviations.
  for (const Program& program : choices.all()) {
    CHECK(std::abs(counts[program.code()] - draws_each) < 100);
  }
  CHECK(counts.size() == choices.count());
}

}  // namespace
}  // namespace solve::rambots
