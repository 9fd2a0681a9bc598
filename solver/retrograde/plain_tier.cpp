#include "solver/retrograde/plain_tier.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <mutex>
#include <numeric>

#include "solver/parallel.hpp"

namespace solve {
namespace {

using Index = std::uint32_t;
constexpr std::uint64_t grain = 1024;

class PlainSolver {
 public:
  PlainSolver(const Space& space, const TierWork& work, bool use_unmoves)
      : space_(space),
        work_(work),
        use_unmoves_(use_unmoves),
        size_(space.tier_size(work.tier)),
        best_(size_),
        unsettled_(size_),
        moves_inside_(size_ / grain + 1) {}

  void solve() {
    if (survey()) {
      if (!use_unmoves_) reverse_moves();
      queue_first_results();
      while (!due_.empty()) {
        auto level = due_.extract(due_.begin());
        settle(level.key(), level.mapped());
      }
    }
    const CellFormat format = space_.cell_format();
    for_ranges(size_, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t i = begin; i < end; ++i) {
        const Outcome outcome = unsettled_[i] > 0 ? std::max(best(i), Outcome::draw()) : best(i);
        write_cell(work_.cells.data(), i, format, outcome);
      }
    });
  }

 private:
  using Due = std::map<int, std::vector<Index>>;

  template <class Body>
  void for_ranges(std::uint64_t count, Body body) {
    parallel_ranges(count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      work_.budget.check();
      body(begin, end);
    });
  }

  Outcome best(std::uint64_t i) { return Outcome::from_code(std::atomic_ref(best_[i]).load()); }

  /// True if the outcome is better than any known before.
  bool offer(Index i, Outcome outcome) {
    const std::atomic_ref known(best_[i]);
    for (std::uint16_t seen = known.load(); seen < outcome.code();) {
      if (known.compare_exchange_weak(seen, outcome.code())) return true;
    }
    return false;
  }

  /// Scores the moves that leave the tier, and counts the others. True if there are any others.
  bool survey() {
    const std::uint64_t ranges = (size_ + grain - 1) / grain;
    std::vector<std::uint8_t> surveyed_here(ranges);
    const auto part = [&](auto& all, std::uint64_t range) {
      const auto own =
          std::span(all).subspan(range * grain, std::min(grain, size_ - range * grain));
      return std::span(reinterpret_cast<std::uint8_t*>(own.data()), own.size_bytes());
    };
    work_.share({ranges,
                 [&](std::uint64_t range) {
                   survey_range(range);
                   surveyed_here[range] = 1;
                 },
                 [&](std::uint64_t range, const SharedWork::Visit& visit) {
                   visit(part(best_, range));
                   visit(part(unsettled_, range));
                 }});
    if (std::ranges::all_of(unsettled_, [](Index moves) { return moves == 0; })) return false;
    // The fixed point needs every move inside the tier, and other processes keep theirs.
    parallel_each(ranges, [&](std::uint64_t range) {
      if (!use_unmoves_ && surveyed_here[range] == 0) survey_range(range);
    });
    return true;
  }

  void survey_range(std::uint64_t range) {
    work_.budget.check();
    const CellFormat format = space_.cell_format();
    std::vector<Slot> next;
    for (std::uint64_t i = range * grain; i < std::min(size_, (range + 1) * grain); ++i) {
      Outcome outcome = space_.expand({work_.tier, i}, next).value_or(Outcome());
      unsettled_[i] = 0;
      for (const Slot slot : next) {
        if (slot.tier == work_.tier) {
          ++unsettled_[i];
          if (!use_unmoves_) moves_inside_[range].push_back(slot.index);
          continue;
        }
        const std::uint8_t* cells = work_.solved[slot.tier].cells;
        if (cells == nullptr) throw std::logic_error("a move leads to no child of its tier");
        outcome = std::max(outcome, read_cell(cells, slot.index, format).for_mover());
      }
      best_[i] = outcome.code();
    }
  }

  void reverse_moves() {
    first_source_.resize(size_ + 1);
    for_ranges(size_, [&](std::uint64_t begin, std::uint64_t /*end*/) {
      for (const Index to : moves_inside_[begin / grain]) ++std::atomic_ref(first_source_[to]);
    });
    std::partial_sum(first_source_.begin(), first_source_.end(), first_source_.begin());
    sources_.resize(first_source_.back());
    for_ranges(size_, [&](std::uint64_t begin, std::uint64_t end) {
      const std::vector<Index> targets = std::move(moves_inside_[begin / grain]);
      auto to = targets.begin();
      for (std::uint64_t from = begin; from < end; ++from) {
        for (Index move = 0; move < unsettled_[from]; ++move) {
          sources_[--std::atomic_ref(first_source_[*to++])] = from;
        }
      }
    });
  }

  void queue_first_results() {
    for (std::uint64_t i = 0; i < size_; ++i) {
      const Outcome outcome = best(i);
      if (outcome.is_win() || (outcome.is_loss() && unsettled_[i] == 0)) {
        due_[outcome.distance()].push_back(i);
      }
    }
  }

  /// Tells the positions before those that end in exactly `distance` plies.
  void settle(int distance, const std::vector<Index>& level) {
    if (distance >= Outcome::max_distance) throw_distance_overflow();
    std::mutex merging;
    for_ranges(level.size(), [&](std::uint64_t begin, std::uint64_t end) {
      Due found;
      std::vector<Slot> earlier;
      std::vector<Slot> next;
      for (std::uint64_t k = begin; k < end; ++k) {
        const Outcome outcome = best(level[k]);
        if (outcome.distance() != distance) continue;  // a faster win overtook it
        for_each_source(level[k], earlier, [&](Index from) {
          const bool improved = offer(from, outcome.for_mover());
          if (outcome.is_loss() ? improved : ran_out_of_moves(from, distance, next)) {
            const Outcome settled = outcome.is_loss() ? outcome.for_mover() : best(from);
            if (outcome.is_loss() || settled.is_loss()) found[settled.distance()].push_back(from);
          }
        });
      }
      const std::scoped_lock lock(merging);
      for (const auto& [later, indices] : found) {
        due_[later].insert(due_[later].end(), indices.begin(), indices.end());
      }
    });
  }

  template <class Visit>
  void for_each_source(Index to, std::vector<Slot>& earlier, Visit visit) {
    if (!use_unmoves_) {
      for (std::uint64_t k = first_source_[to]; k < first_source_[to + 1]; ++k) visit(sources_[k]);
      return;
    }
    space_.unexpand({work_.tier, to}, earlier);
    for (const Slot slot : earlier) {
      if (slot.tier == work_.tier) visit(static_cast<Index>(slot.index));
    }
  }

  /// Called when a move from `from` turns out to lose. True once, when all its inside moves do.
  bool ran_out_of_moves(Index from, int distance, std::vector<Slot>& next) {
    const std::atomic_ref unsettled(unsettled_[from]);
    if (!use_unmoves_) return --unsettled == 0;
    // Symmetry makes un-moves and moves differ in number, so look at the moves again.
    if (unsettled == 0 || !best(from).is_loss()) return false;
    space_.expand({work_.tier, from}, next);
    const bool all_lose = std::ranges::all_of(next, [&](Slot slot) {
      return slot.tier != work_.tier || best(slot.index) >= Outcome::win(distance);
    });
    return all_lose && unsettled.exchange(0) != 0;
  }

  const Space& space_;
  const TierWork& work_;
  bool use_unmoves_;
  std::uint64_t size_;
  /// Codes of the best outcome over the moves whose result is known.
  std::vector<std::uint16_t> best_;
  /// Moves inside the tier that are not yet known to lose.
  std::vector<Index> unsettled_;
  std::vector<std::vector<Index>> moves_inside_;
  std::vector<std::uint64_t> first_source_;
  std::vector<Index> sources_;
  Due due_;
};

}  // namespace

void solve_tier_plainly(const Space& space, const TierWork& work, bool use_unmoves) {
  if (space.tier_size(work.tier) >= std::numeric_limits<Index>::max()) {
    throw ResourceError("a tier has more than 2^32 positions, past the plain solver's limit");
  }
  PlainSolver(space, work, use_unmoves).solve();
}

std::uint64_t plain_scratch_bytes(const Space& space, TierId tier) {
  constexpr std::uint64_t samples = 64;
  constexpr std::uint64_t bytes_a_slot = 2 + 4 + 4;
  constexpr std::uint64_t bytes_a_stored_move = 4 + 6;
  const std::uint64_t size = space.tier_size(tier);
  if (space.has_unmoves() || size < 16 * samples) return size * bytes_a_slot;
  std::uint64_t inside = 0;
  std::vector<Slot> next;
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    space.expand({tier, hash_of(sample) % size}, next);
    inside += std::ranges::count(next, tier, &Slot::tier);
  }
  return size * (bytes_a_slot + (inside > 0 ? 8 : 0)) +
         size * inside * bytes_a_stored_move / samples;
}

}  // namespace solve
