// What a plain solver knows of its slots while it settles them, distance by distance.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "solver/base/buffer.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/retrograde/tier_solver.hpp"

namespace solve {

/// Slots are counted from the first one that is being solved here. Threads may use it side by side.
class SlotStates {
 public:
  using Index = std::uint32_t;
  /// Slots by their distance. A slot that later finds a faster win is listed again.
  using Due = std::map<int, std::vector<Index>>;

  struct alignas(4) SlotState {
    /// Nothing can change it any more.
    bool is_final() const { return best.exists() && unsettled == 0; }

    /// Over the moves whose result is known.
    Outcome best;
    /// The other moves, all inside the tier, less those that are known to lose.
    std::uint16_t unsettled;
  };

  static constexpr std::uint64_t bytes_a_slot = sizeof(SlotState);
  /// For a tier that needs a fixed point.
  static constexpr std::uint64_t queue_bytes_a_slot = sizeof(Index);

  explicit SlotStates(std::uint64_t slots);

  void prefetch(Index slot) const { prefetch_memory(&states_[slot]); }
  SlotState at(Index slot) const { return shared(slot).load(std::memory_order_relaxed); }
  void start(Index slot, Outcome best, std::size_t unsettled) {
    if (unsettled > UINT16_MAX) throw ResourceError("a position has more than 65,535 moves");
    shared(slot).store({best, static_cast<std::uint16_t>(unsettled)}, std::memory_order_relaxed);
  }
  bool has_unsettled_moves() const;

  /// A move from `slot` has this outcome. True if that is better than any known before.
  bool offer(Index slot, Outcome outcome) {
    for (SlotState seen = at(slot); seen.best < outcome;) {
      if (shared(slot).compare_exchange_weak(seen, {outcome, seen.unsettled})) return true;
    }
    return false;
  }

  /// One of the slot's unsettled moves has turned out to be this win or loss.
  void propagate(Index slot, Outcome outcome, Due& found) {
    if (outcome.is_win()) {
      if (offer(slot, outcome)) found[outcome.distance()].push_back(slot);
      return;
    }
    // Losing moves matter only while no move is known to be better than a loss.
    for (SlotState seen = at(slot); seen.best < Outcome::draw();) {
      const SlotState next{std::max(seen.best, outcome),
                           static_cast<std::uint16_t>(seen.unsettled - 1)};
      if (!shared(slot).compare_exchange_weak(seen, next)) continue;
      if (next.unsettled == 0) found[next.best.distance()].push_back(slot);
      return;
    }
  }

  /// Queues the slots that end before any unsettled move does, if `is_awaited(slot)`.
  template <class IsAwaited>
  void queue_first_results(SlotRange slots, IsAwaited is_awaited) {
    Due found;
    for (Index slot = slots.first; slot < slots.end; ++slot) {
      const auto [best, unsettled] = at(slot);
      if ((best.is_win() || (best.is_loss() && unsettled == 0)) && is_awaited(slot)) {
        found[best.distance()].push_back(slot);
      }
    }
    queue(found);
  }
  void queue(const Due& found);
  /// Nothing once all is settled.
  std::optional<int> next_distance() const;
  /// The slots that were queued for this distance. Those that have since found a faster win are
  /// among them.
  std::vector<Index> take(int distance);

  /// What was never settled is a draw.
  void write(const TierWork& work, CellFormat format) const;

 private:
  std::atomic_ref<SlotState> shared(Index slot) const { return std::atomic_ref(states_[slot]); }

  Buffer buffer_;
  std::span<SlotState> states_;
  Due due_;
  std::mutex queueing_;
};

}  // namespace solve
