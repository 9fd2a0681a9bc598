// A position's verdict, with its best line and the score of each move, from either engine.
#pragma once

#include <vector>

#include "solver/strategy/best_play.hpp"

namespace solve {

struct ScoredMove {
  NamedMove move;
  /// For the player who makes the move, the move included.
  Verdict verdict;
};

struct Scoring {
  Verdict verdict;
  std::vector<NamedMove> line;
  /// Best first, then in notation order.
  std::vector<ScoredMove> moves;
  /// Whether all that was asked for was proved.
  bool complete = false;
};

struct Wanted {
  bool line = true;
  bool moves = false;
  /// Only a table gives the best moves.
  bool best = false;
};

/// Under `value_only`, a search gives no line, and scores moves only until one keeps the value.
Scoring score(const AnyGame& game, Oracle& oracle, const State& state, const Question& question,
              Wanted wanted, const Budget& budget);

/// For a game with scores: adds the margins and the line for the score, and sorts the moves again.
void score_margins(const AnyGame& game, const BestPlay& play, const State& state, bool with_line,
                   const Budget& budget, Scoring& scoring);

}  // namespace solve
