#include "solver/model/oracle.hpp"

#include "solver/model/and_or_node.hpp"

namespace solve {

std::optional<std::size_t> Oracle::one_that_reaches(std::span<const AndOrNode> nodes, Goal goal,
                                                    const Budget& budget) {
  // We win exactly where the opponent does not hold.
  const bool is_ours = goal == Goal::hold;
  // With no time, a search tells only what it has proved already.
  for (const Budget& time : {budget.turn(0), budget}) {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      if (holds(nodes[index].state, nodes[index].our_turn == is_ours, time) == is_ours)
        return index;
    }
  }
  return std::nullopt;
}

std::optional<bool> holds_with_restarts(Oracle& oracle, const AndOrNode& node, double first_seconds,
                                        const Budget& budget) {
  for (double seconds = first_seconds;; seconds *= 2) {
    const Budget attempt = budget.within(seconds);
    const std::optional<bool> holds = oracle.holds(node.state, node.our_turn, attempt);
    if (holds || budget.expired() || !attempt.expired()) return holds;
    oracle.forget();
  }
}

}  // namespace solve
