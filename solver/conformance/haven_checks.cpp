// Holds a game's shelter, and the haven that is found in it, against a full table.
#include "solver/analysis/graph.hpp"
#include "solver/conformance/checks.hpp"
#include "solver/search/haven_search.hpp"

namespace solve::conformance {

void havens_hold(Subject& subject) {
  const AnyGame& game = subject.game;
  const Table& table = reference(subject);
  const Budget budget = free_budget(subject);
  const std::optional<Haven> haven =
      find_haven(game, budget.memory / 8 / sizeof(Situation), budget);
  if (!haven) throw Skipped("the shelter has too many traps");
  Budget for_graph = budget;
  for_graph.memory /= 2;
  const PositionGraph graph(game, game.start(), {.keep_moves = false}, for_graph);
  for (NodeId node = 0; node < graph.size(); ++node) {
    budget.check();
    const State state = graph.state(node);
    for (const bool our_turn : {true, false}) {
      if (!haven->contains({state, our_turn})) continue;
      subject.require(table.probe(state).value() != (our_turn ? Value::loss : Value::win), state,
                      "a side is in its haven, but loses");
      subject.require(haven->survives_a_ply({state, our_turn}), state,
                      "a side can be forced out of its haven");
    }
  }
}

}  // namespace solve::conformance
