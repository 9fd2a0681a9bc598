// Players of stated strength. Their choices are guesses, never proofs.
#pragma once

#include <span>
#include <string>

#include "solver/base/random.hpp"
#include "solver/model/table.hpp"

namespace solve {

struct Player {
  enum class Kind { random, search, mcts, perfect };

  /// "random", "search:DEPTH", "mcts:PLAYOUTS", "perfect" or "perfect:SLIP". Throws InputError.
  static Player named(std::string_view name);
  std::string name() const;

  /// The index of the move to play. Only a perfect player needs the table.
  std::size_t choose(const AnyGame& game, const Table* table, std::span<const Successor> moves,
                     Random& random, const Budget& budget) const;

  Kind kind = Kind::random;
  /// Plies for a search, and playouts a move for Monte Carlo tree search.
  int effort = 0;
  /// The chance that a perfect player makes a uniformly random move.
  double slip = 0;
};

}  // namespace solve
