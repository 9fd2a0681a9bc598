#include "solver/retrograde/plain/plain_tier.hpp"

#include <algorithm>
#include <atomic>

#include "solver/base/parallel.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/retrograde/plain/back_moves.hpp"

namespace solve {
namespace {

using Index = SlotStates::Index;

/// Empty in dense storage, where all slots count as one layer.
std::span<const Mark> marks_of(const Space& space, TierId tier) {
  const HashedSpace* hashed = HashedSpace::of(space);
  return hashed != nullptr ? hashed->marks(tier) : std::span<const Mark>();
}

class PlainSolver {
 public:
  PlainSolver(const Space& space, const TierWork& work)
      : expander_(space.expander()),

        work_(work),
        format_(space.cell_format()),
        size_(space.tier_size(work.tier)),
        marks_(marks_of(space, work.tier)),
        run_(std::clamp<std::uint64_t>(std::bit_floor(size_ / 8 / thread_count()), 1 << 9,
                                       1 << BackMoves::start_bits)),
        states_(size_),
        writers_(std::min<std::uint64_t>(thread_count(), size_ / run_ + 1),
                 BackMoves::Writer(size_)) {}

  void solve() {
    for (int layer = start_endings(); layer >= 0; --layer) score_layer(static_cast<Mark>(layer));
    if (has_unsettled_moves_) settle_all();
    states_.write(work_, format_);
  }

 private:
  template <class Body>
  void for_ranges(std::uint64_t count, std::uint64_t grain, Body body) {
    parallel_ranges(count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      work_.budget.check();
      body(SlotRange{begin, end});
    });
  }

  /// Scores the positions that are marked as finished, and returns the highest layer.
  int start_endings() {
    std::vector<Mark> highest(marks_.size() / run_ + 1);
    for_ranges(marks_.size(), run_, [&](SlotRange slots) {
      Mark own = 0;
      for (Index slot = slots.first; slot < slots.end; ++slot) {
        if (is_ending(marks_[slot])) {
          states_.start(slot, ending_of(marks_[slot]), 0);
        } else {
          own = std::max(own, marks_[slot]);
        }
      }
      highest[slots.first / run_] = own;
    });
    return std::ranges::max(highest);
  }

  void score_layer(Mark layer) {
    std::atomic<std::uint64_t> next = 0;
    parallel_each(writers_.size(), [&](std::uint64_t writer) {
      std::vector<std::uint64_t> slots;
      SlotMoves moves;
      try {
        for (std::uint64_t first = 0; (first = next.fetch_add(run_)) < size_;) {
          list_layer(layer, {first, std::min(size_, first + run_)}, slots);
          for (std::size_t done = 0; done < slots.size(); done += Expander::batch) {
            work_.budget.check();
            const auto batch =
                std::span(slots).subspan(done, std::min(Expander::batch, slots.size() - done));
            expander_.expand(work_.tier, batch, moves);
            score_moves(batch, moves, writers_[writer]);
          }
        }
      } catch (...) {
        next = size_;
        throw;
      }
    });
  }

  void list_layer(Mark layer, SlotRange range, std::vector<std::uint64_t>& slots) const {
    slots.clear();
    for (std::uint64_t slot = range.first; slot < range.end; ++slot) {
      if (!marks_.empty() && marks_[slot] != layer) {
        const void* found = std::memchr(&marks_[slot], layer, range.end - slot);
        if (found == nullptr) return;
        slot = static_cast<const Mark*>(found) - marks_.data();
      }
      slots.push_back(slot);
    }
  }

  /// Scores the moves whose result is known, and keeps the others.
  void score_moves(std::span<const std::uint64_t> slots, const SlotMoves& moves,
                   BackMoves::Writer& writer) {
    for (const std::uint64_t slot : slots) states_.prefetch(slot);
    for (const Arc& arc : moves.arcs) {
      if (arc.tier == work_.tier) {
        states_.prefetch(arc.index);
        continue;
      }
      const std::uint8_t* cells = work_.solved[arc.tier].cells;
      if (cells == nullptr) throw std::logic_error("a move leads to no child of its tier");
      prefetch_memory(cells + arc.index * cell_bytes(format_));
    }
    for (std::size_t i = 0; i < slots.size(); ++i) {
      // By turn: the best successor for the mover, so that only two outcomes are backed up.
      Outcome worst_passed = Outcome::win(0);
      bool passes = false;
      Outcome best_kept;
      std::size_t unsettled = 0;
      for (const Arc& arc : moves.of(i)) {
        Outcome next;
        if (arc.tier != work_.tier) {
          next = read_cell(work_.solved[arc.tier].cells, arc.index, format_);
        } else if (const auto inside = states_.at(arc.index); inside.is_final()) {
          next = inside.best;
        } else {
          ++unsettled;
          writer.add(slots[i], arc.index, arc.turn);
          continue;
        }
        if (arc.turn == Turn::stays) {
          best_kept = std::max(best_kept, next);
        } else {
          worst_passed = std::min(worst_passed, next);
          passes = true;
        }
      }
      const Outcome passed = passes ? worst_passed.for_mover(Turn::passes) : Outcome();
      states_.start(slots[i],
                    std::max({moves.endings[i], passed, best_kept.for_mover(Turn::stays)}),
                    unsettled);
      if (unsettled > 0 && !has_unsettled_moves_) has_unsettled_moves_ = true;
    }
  }

  void settle_all() {
    constexpr std::uint64_t slots_a_task = 512;
    back_moves_.emplace(size_, writers_, work_.budget);
    for_ranges(size_, run_, [&](SlotRange slots) {
      states_.queue_first_results(
          slots, [&](Index slot) { return marks_.empty() || !is_ending(marks_[slot]); });
    });
    while (const std::optional<int> distance = states_.next_distance()) {
      const std::vector<Index> due = states_.take(*distance);
      for_ranges(due.size(), slots_a_task, [&](SlotRange part) {
        const auto slots = std::span(due).subspan(part.first, part.size());
        states_.queue(settle(slots, *distance));
      });
    }
    back_moves_.reset();
    if (size_ > 1 << 20) release_freed_memory();
  }

  /// Propagates the outcomes of the slots with exactly this distance to their predecessors.
  SlotStates::Due settle(std::span<const Index> slots, int distance) {
    for (const Index to : slots) {
      states_.prefetch(to);
      back_moves_->prefetch(to);
    }
    std::vector<std::pair<Index, Outcome>> updates;
    for (const Index to : slots) {
      const Outcome outcome = states_.at(to).best;
      if (outcome.distance() != distance) continue;
      back_moves_->for_each(to, [&](Index from, Turn turn) {
        states_.prefetch(from);
        updates.emplace_back(from, outcome.for_mover(turn));
      });
    }
    SlotStates::Due found;
    for (const auto& [from, for_mover] : updates) states_.propagate(from, for_mover, found);
    return found;
  }

  const Expander& expander_;

  const TierWork& work_;
  CellFormat format_;
  std::uint64_t size_;
  std::span<const Mark> marks_;
  /// The slots that a thread takes at a time.
  std::uint64_t run_;
  SlotStates states_;
  std::vector<BackMoves::Writer> writers_;
  std::atomic<bool> has_unsettled_moves_ = false;
  std::optional<BackMoves> back_moves_;
};

}  // namespace

void solve_tier_plainly(const Space& space, const TierWork& work) {
  PlainSolver(space, work).solve();
}

std::uint64_t plain_scratch_bytes(const Space& space, TierId tier) {
  const std::uint64_t size = space.tier_size(tier);
  const std::uint64_t states = size * SlotStates::bytes_a_slot;
  const std::uint64_t queue = size * SlotStates::queue_bytes_a_slot;
  const HashedSpace* hashed = HashedSpace::of(space);
  if (hashed != nullptr && !hashed->has_moves_inside(tier)) return states;
  const std::vector<std::uint64_t> sample = sample_of({0, size});
  if (sample.empty()) return states + queue;
  const std::span<const Mark> marks = marks_of(space, tier);
  SlotMoves moves;
  std::uint64_t kept = 0;
  for (const std::uint64_t& from : sample) {
    space.expander().expand(tier, {&from, 1}, moves);
    kept += std::ranges::count_if(moves.arcs, [&](const Arc& arc) {
      return arc.tier == tier && (marks.empty() || marks[arc.index] <= marks[from]);
    });
  }
  if (hashed != nullptr) {
    hashed->release(tier);
    for (const TierId child : space.children(tier)) hashed->release(child);
  }
  return states + (kept > 0 ? queue : 0) + BackMoves::bytes(size, size * kept / sample.size());
}

}  // namespace solve
