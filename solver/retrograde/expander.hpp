// A game's moves, as steps from slot to slot.
#pragma once

#include <algorithm>
#include <cstdint>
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

/// Sizes batches of positions so that their moves take about the same memory, whether a position
/// has two moves or a thousand.
class BatchSizer {
 public:
  explicit BatchSizer(std::uint64_t bytes) : bytes_(bytes) {}

  std::uint64_t batch() const { return batch_; }
  /// Positions for one task: enough of them to keep many threads busy.
  std::uint64_t grain() const { return std::max<std::uint64_t>(batch_ / 32, least_batch / 2); }

  void learn(std::uint64_t positions, std::uint64_t bytes) {
    if (positions == 0) return;
    const std::uint64_t fitting = bytes_ / (bytes / positions + 1);
    batch_ = std::clamp(std::min(fitting, 2 * batch_), least_batch, most_batch);
  }

 private:
  static constexpr std::uint64_t least_batch = 16;
  static constexpr std::uint64_t most_batch = 1 << 14;

  std::uint64_t bytes_;
  std::uint64_t batch_ = 8 * least_batch;
};

}  // namespace solve
