#include "solver/analysis/best_moves.hpp"

#include "solver/model/moves.hpp"

namespace solve {

BestMoves best_moves(const AnyGame& game, const Table& table, const State& state) {
  const Outcome outcome = table.probe(state);
  BestMoves moves;
  for (const NamedMove& move : named_moves(game, state)) {
    const Outcome worth = table.probe(move.next).for_mover(move.turn);
    if (worth == outcome) moves.best.push_back(move.name);
    if (worth.is_win()) moves.winning.push_back(move.name);
    ++moves.legal;
  }
  return moves;
}

}  // namespace solve
