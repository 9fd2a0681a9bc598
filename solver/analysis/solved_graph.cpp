#include "solver/analysis/solved_graph.hpp"

#include "solver/base/parallel.hpp"

namespace solve {
namespace {

[[noreturn]] void refuse_loops() {
  throw Inapplicable(
      "this measure needs a game in which play cannot loop; `playtest` gives estimates instead");
}

}  // namespace

SolvedGraph::SolvedGraph(const AnyGame& game, const Table& table, const State& root,
                         const Budget& budget)
    : PositionGraph(game, root, {}, budget), game_(game), root_(root), outcomes_(size()) {
  parallel_ranges(size(), 1024, [&](std::uint64_t begin, std::uint64_t end) {
    budget.check();
    for (auto node = begin; node < end; ++node) outcomes_[node] = table.probe(state(node));
  });
}

const std::vector<NodeId>& SolvedGraph::order() const {
  if (!order_) order_ = ends_first();
  if (!order_) refuse_loops();
  return *order_;
}

void require_no_loops(const AnyGame& game) {
  if (game.can_loop() == true) refuse_loops();
}

}  // namespace solve
