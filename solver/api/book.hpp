// An opening book: every position near a root, with what can be proved of it.
#pragma once

#include <vector>

#include "solver/api/solver.hpp"
#include "solver/strategy/strategy.hpp"

namespace solve {

struct BookEntry {
  ListedPosition position;
  /// The fewest that lead here.
  int plies = 0;
  Verdict verdict{};
  /// Only moves that are proved to belong there. Under `value_only`, the best moves are those that
  /// keep the value.
  BestMoves moves{};
  bool complete = false;
};

/// By plies, then by name. `all` lists every position, in place of one for each class. One oracle
/// serves the whole book. Out of time, entries hold what was proved until then.
std::vector<BookEntry> opening_book(Solver& solver, const State& root, int plies, bool all,
                                    const Question& question, const Budget& budget);

}  // namespace solve
