// Every program of one robot against known programs of the others, as a layered graph. A node is
// the round after some of the robot's actions, and paths that lead to equal rounds share it.
//
// A payoff never depends on the pools, and nodes leave them out; they also forget most of which
// pieces are used up. So tens of thousands of nodes serve for millions of programs, and whoever
// walks the graph keeps count of the pieces.
#pragma once

#include <vector>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/scenario.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

/// Who chooses among which programs, and what for.
struct Chooser {
  Colour robot;
  Choices choices;
  /// A score is this robot's payoff if it is the chooser's own, and minus that payoff if not.
  Colour scored;
  /// Scores are the chooser's standing_gain in place of a payoff.
  bool scores_standing = false;
};

class ReplyGraph {
 public:
  struct Node {
    /// The score if the program ends here.
    std::int8_t stop;
    /// Bounds on the score of any program through here. If equal, the node may have no edges.
    std::int8_t least;
    std::int8_t most;
  };

  /// The chooser's own entry in `others` is ignored. Throws ResourceError past the budget.
  ReplyGraph(const Scenario& scenario, const Chooser& chooser, Programs others,
             const Budget& budget);

  /// Node 0 of depth 0 is the root. The deepest nodes have one action left to choose.
  const Node& node(int depth, std::uint32_t id) const { return layers_[depth].nodes[id]; }
  /// By option of Choices::options(depth): the next node, or from the deepest nodes the score.
  const std::uint32_t* edges(int depth, std::uint32_t id) const {
    return &layers_[depth].edges[id * layers_[depth].width];
  }
  const std::int8_t* last_scores(std::uint32_t id) const {
    return &last_scores_[id * layers_.back().width];
  }

  std::uint64_t bytes() const;

 private:
  class Builder;

  struct Layer {
    std::size_t width = 0;
    std::vector<Node> nodes;
    std::vector<std::uint32_t> edges;
  };

  std::vector<Layer> layers_;
  std::vector<std::int8_t> last_scores_;
};

/// The budget for one of `count` graphs that are built side by side, while `kept` bytes are in use.
Budget graph_budget(const Budget& budget, std::uint64_t kept, std::uint64_t count);

}  // namespace solve::rambots
