// What a plain solver knows of its slots while it settles them, distance by distance.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "solver/retrograde/space.hpp"

namespace solve {

/// Slots are counted from the first one that is being solved here. Threads may use it side by side.
class Standings {
 public:
  using Index = std::uint32_t;
  /// Slots by the distance at which they end, unless a faster win overtakes it.
  using Due = std::map<int, std::vector<Index>>;

  /// The best outcome, the count of moves, and a place in the queue.
  static constexpr std::uint64_t bytes_a_slot = 2 + 4 + 4;

  explicit Standings(std::uint64_t slots);

  /// Over the moves whose result is known.
  Outcome best(Index slot) { return Outcome::from_code(std::atomic_ref(best_[slot]).load()); }
  /// Moves inside the tier that are not yet known to lose.
  std::atomic_ref<Index> unsettled(Index slot) { return std::atomic_ref(unsettled_[slot]); }
  /// For a slot that no other thread is using yet.
  void start(Index slot, Outcome best, Index moves_inside) {
    best_[slot] = best.code();
    unsettled_[slot] = moves_inside;
  }
  bool has_moves_inside() const;

  /// True if the outcome is better than any known before.
  bool offer(Index slot, Outcome outcome) {
    const std::atomic_ref known(best_[slot]);
    for (std::uint16_t seen = known.load(); seen < outcome.code();) {
      if (known.compare_exchange_weak(seen, outcome.code())) return true;
    }
    return false;
  }

  /// A move from `slot` leads to `next`, which has just been settled. If that move loses,
  /// `ran_out()` must say, once, when all the slot's moves inside the tier do.
  template <class RanOut>
  void hear(Index slot, Outcome next, Due& found, RanOut ran_out) {
    const bool improved = offer(slot, next.for_mover());
    if (next.is_loss()) {
      if (improved) found[next.distance() + 1].push_back(slot);
    } else if (ran_out() && best(slot).is_loss()) {
      found[best(slot).distance()].push_back(slot);
    }
  }

  /// Queues what is settled before any move inside the tier is.
  void queue_first_results();
  void queue(const Due& found);
  /// Nothing once all is settled.
  std::optional<int> next_distance() const;
  /// The slots that end in exactly this many plies.
  std::vector<Index> take(int distance);

  /// What was never settled is a draw.
  void write(const TierWork& work, CellFormat format);

 private:
  std::vector<std::uint16_t> best_;
  std::vector<Index> unsettled_;
  Due due_;
  std::mutex queueing_;
};

}  // namespace solve
