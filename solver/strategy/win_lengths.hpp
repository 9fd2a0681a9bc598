// The lengths of the wins that a search has proved without distances. A proof file needs a bound
// on each, and the fastest win can take a thousand times as long to find as any win.
#pragma once

#include <optional>

#include "solver/model/and_or_map.hpp"
#include "solver/model/oracle.hpp"

namespace solve {

class WinLengths {
 public:
  /// All three must outlive it.
  WinLengths(const AnyGame& game, Oracle& oracle, const Budget& budget)
      : game_(game), oracle_(oracle), budget_(budget) {}

  /// The most plies that we take to win from a node that we win, by the moves that the oracle knows
  /// best. Nothing if those moves lead round a loop. Throws ResourceError past the budget.
  std::optional<int> plies(const AndOrNode& at) { return plies(at, 0); }

  struct Move {
    Successor successor;
    /// The move included.
    int plies;
  };
  /// The move that `plies` counts on.
  std::optional<Move> move(const AndOrNode& at) { return move(at, 0); }

  std::uint64_t bytes() const { return plies_.bytes(); }

 private:
  std::optional<int> plies(const AndOrNode& at, int depth);
  std::optional<Move> move(const AndOrNode& at, int depth);

  const AnyGame& game_;
  Oracle& oracle_;
  const Budget& budget_;
  /// By least image.
  AndOrMap plies_;
};

}  // namespace solve
