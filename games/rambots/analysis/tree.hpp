// The part of an action-resolution tree that is worth a person's reading. tree_totals.hpp gives the
// totals of the whole.
//
// A node is a point where the round cannot go on until a hidden action is shown: it is about to
// run, its piece may decide who acts, or a red beam's loot depends on it. A robot's hidden actions
// are shown in their order. Paths that lead to equal points share a node.
#pragma once

#include <vector>

#include "games/rambots/analysis/tree_totals.hpp"

namespace solve::rambots {

/// Actions in the order in which they ran.
using ActionsRun = ShortList<std::pair<Colour, Action>, 4 * max_actions>;

struct TreeNode {
  /// The hidden action's values after which the same goals can be reached.
  struct Branch {
    /// Those that score most often first.
    std::vector<Action> actions;
    Uint128 combinations = 0;
    /// Empty if they were too many to count.
    GoalCounts endings{};
  };

  struct Child {
    Action action;
    std::size_t node;
    /// What runs once this action is shown. That need not include the action itself.
    ActionsRun ran;
  };

  State state;
  /// The ways to fill what is still hidden.
  Uint128 combinations;
  /// Whose action is shown here, and its slot from 0. Nobody's once the round is over.
  std::optional<Colour> robot{};
  int slot = 0;
  /// The actions that are still to run.
  Programs rest{};
  /// Every value of the hidden action is in one branch. Branches that score most often are first.
  std::vector<Branch> branches{};
  /// The values whose nodes are in the tree, in the order of the branches.
  std::vector<Child> children{};

  /// True if some value of the hidden action has no child.
  bool is_cut() const;
};

struct Tree {
  /// What runs before any hidden action must be shown.
  ActionsRun opening;
  /// The root first.
  std::vector<TreeNode> nodes;
  /// False if time ran out before the nodes did.
  bool is_complete = true;
};

/// At most `most_nodes` nodes: first one example of each branch, nearest the root first, and then
/// the branches' other actions. Every node leads to an ending, unless not even one line fits and
/// the root is alone. `totals` are the scenario's. Throws Stopped if time allows not even one line.
Tree unfold_tree(const Scenario& scenario, const TreeTotals& totals, std::size_t most_nodes,
                 const Budget& budget);

}  // namespace solve::rambots
