// The top of an action-resolution tree, for people to read. census.hpp gives its totals.
//
// A node is a point where the round cannot go on until a hidden action is shown: it is about to
// run, its piece may decide who acts, or a red beam's loot depends on it. A robot's hidden actions
// are shown in their order. Paths that lead to equal points share a node.
#pragma once

#include <vector>

#include "games/rambots/scenario.hpp"

namespace solve::rambots {

struct TreeNode {
  struct Child {
    Action action;
    std::size_t node;
  };

  State state;
  /// The ways to fill what is still hidden.
  Uint128 combinations;
  /// Whose action is shown here, and its slot from 0. Nobody's once the round is over.
  std::optional<Colour> robot{};
  int slot = 0;
  /// The actions that are still to run.
  Programs rest{};
  /// Empty also where the tree is cut.
  std::vector<Child> children{};
};

/// At most `most_nodes` nodes, the root first, nearest the root first. A node has all its children
/// or none.
std::vector<TreeNode> unfold_tree(const Scenario& scenario, std::size_t most_nodes);

}  // namespace solve::rambots
