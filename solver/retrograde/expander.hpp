// A game's moves, as steps from slot to slot.
#pragma once

#include <span>
#include <vector>

#include "solver/model/expansion.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {

/// Where a move leads.
struct Arc {
  std::uint64_t index;
  TierId tier;
  Turn turn;

  Slot slot() const { return {tier, index}; }
};

/// The moves from a batch of slots. An unused slot has neither an ending nor a move.
struct SlotMoves : MoveRuns {
  std::span<const Arc> of(std::size_t slot) const {
    return std::span(arcs).subspan(first_move(slot), move_count(slot));
  }

  std::vector<Arc> arcs;
};

/// Works on batches, so that the cache misses of many moves overlap. Threads may share it.
class Expander {
 public:
  /// About the most slots that are worth one call.
  static constexpr std::uint64_t batch = 128;

  /// Replaces the contents of `moves`.
  virtual void expand(TierId tier, std::span<const std::uint64_t> indices,
                      SlotMoves& moves) const = 0;

 protected:
  ~Expander() = default;
};

}  // namespace solve
