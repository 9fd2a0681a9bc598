#include "solver/retrograde/plain/plain_tier.hpp"

#include <algorithm>
#include <atomic>

#include "solver/base/parallel.hpp"
#include "solver/retrograde/plain/source_index.hpp"
#include "solver/retrograde/plain/standings.hpp"

namespace solve {
namespace {

using Index = Standings::Index;
constexpr std::uint64_t slots_a_task = 1024;

class PlainSolver {
 public:
  PlainSolver(const Space& space, const TierWork& work, bool use_unmoves)
      : space_(space),
        work_(work),
        use_unmoves_(use_unmoves),
        size_(space.tier_size(work.tier)),
        standings_(size_),
        moves_inside_(size_ / slots_a_task + 1) {}

  void solve() {
    for_ranges(size_, [&](std::uint64_t begin, std::uint64_t end) { survey(begin, end); });
    if (standings_.has_moves_inside()) {
      if (!use_unmoves_) index_sources();
      standings_.queue_first_results();
      while (const std::optional<int> distance = standings_.next_distance()) settle(*distance);
    }
    standings_.write(work_, space_.cell_format());
  }

 private:
  template <class Body>
  void for_ranges(std::uint64_t count, Body body) {
    parallel_ranges(count, slots_a_task, [&](std::uint64_t begin, std::uint64_t end) {
      work_.budget.check();
      body(begin, end);
    });
  }

  /// Scores the moves that leave the tier, and counts the others.
  void survey(std::uint64_t begin, std::uint64_t end) {
    const CellFormat format = space_.cell_format();
    std::vector<Slot> next;
    for (std::uint64_t i = begin; i < end; ++i) {
      Outcome outcome = space_.expand({work_.tier, i}, next).value_or(Outcome());
      Index inside = 0;
      for (const Slot slot : next) {
        if (slot.tier == work_.tier) {
          ++inside;
          if (!use_unmoves_) moves_inside_[begin / slots_a_task].push_back(slot.index);
          continue;
        }
        const std::uint8_t* cells = work_.solved[slot.tier].cells;
        if (cells == nullptr) throw std::logic_error("a move leads to no child of its tier");
        outcome = std::max(outcome, read_cell(cells, slot.index, format).for_mover());
      }
      standings_.start(i, outcome, inside);
    }
  }

  void index_sources() {
    const auto list_ends = [&](auto count) {
      for_ranges(size_, [&](std::uint64_t begin, std::uint64_t /*end*/) {
        for (const Index to : moves_inside_[begin / slots_a_task]) count(to);
      });
    };
    const auto list_moves = [&](auto add) {
      for_ranges(size_, [&](std::uint64_t begin, std::uint64_t end) {
        const std::vector<Index> ends = std::move(moves_inside_[begin / slots_a_task]);
        auto to = ends.begin();
        for (Index from = begin; from < end; ++from) {
          for (Index move = 0; move < standings_.unsettled(from); ++move) add(*to++, from);
        }
      });
    };
    sources_ = SourceIndex<Index>(size_, list_ends, list_moves);
  }

  /// Tells the positions before those that end in exactly `distance` plies.
  void settle(int distance) {
    const std::vector<Index> level = standings_.take(distance);
    for_ranges(level.size(), [&](std::uint64_t begin, std::uint64_t end) {
      Standings::Due found;
      std::vector<Slot> earlier;
      std::vector<Slot> next;
      for (const Index to : std::span(level).subspan(begin, end - begin)) {
        const Outcome outcome = standings_.best(to);
        for_each_source(to, earlier, [&](Index from) {
          standings_.hear(from, outcome, found,
                          [&] { return ran_out_of_moves(from, distance, next); });
        });
      }
      standings_.queue(found);
    });
  }

  template <class Visit>
  void for_each_source(Index to, std::vector<Slot>& earlier, Visit visit) {
    if (!use_unmoves_) {
      for (const Index from : sources_.of(to)) visit(from);
      return;
    }
    space_.unexpand({work_.tier, to}, earlier);
    for (const Slot slot : earlier) {
      if (slot.tier == work_.tier) visit(static_cast<Index>(slot.index));
    }
  }

  /// Called when a move from `from` turns out to lose. True once, when all its inside moves do.
  bool ran_out_of_moves(Index from, int distance, std::vector<Slot>& next) {
    const std::atomic_ref unsettled = standings_.unsettled(from);
    if (!use_unmoves_) return --unsettled == 0;
    // Symmetry makes un-moves and moves differ in number, so look at the moves again.
    if (unsettled == 0 || !standings_.best(from).is_loss()) return false;
    space_.expand({work_.tier, from}, next);
    const bool all_lose = std::ranges::all_of(next, [&](Slot slot) {
      return slot.tier != work_.tier || standings_.best(slot.index) >= Outcome::win(distance);
    });
    return all_lose && unsettled.exchange(0) != 0;
  }

  const Space& space_;
  const TierWork& work_;
  bool use_unmoves_;
  std::uint64_t size_;
  Standings standings_;
  std::vector<std::vector<Index>> moves_inside_;
  SourceIndex<Index> sources_;
};

}  // namespace

void solve_tier_plainly(const Space& space, const TierWork& work, bool use_unmoves) {
  PlainSolver(space, work, use_unmoves).solve();
}

std::uint64_t plain_scratch_bytes(const Space& space, TierId tier) {
  // A move's end, in a vector with room to spare.
  constexpr std::uint64_t bytes_a_listed_move = 6;
  const std::uint64_t size = space.tier_size(tier);
  const std::vector<std::uint64_t> sample = sample_of({0, space.has_unmoves() ? 0 : size});
  if (sample.empty()) return size * Standings::bytes_a_slot;
  std::uint64_t inside = 0;
  std::vector<Slot> next;
  for (const std::uint64_t index : sample) {
    space.expand({tier, index}, next);
    inside += std::ranges::count(next, tier, &Slot::tier);
  }
  const std::uint64_t moves = size * inside / sample.size();
  return size * Standings::bytes_a_slot + moves * bytes_a_listed_move +
         SourceIndex<Index>::bytes(size, moves);
}

}  // namespace solve
