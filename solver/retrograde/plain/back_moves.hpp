// A tier's unsettled moves, kept in about four bytes each so that they can be followed backwards.
//
// Moves arrive in the order of their starts, and go to the *bin* of their end. Each bin is then
// sorted on its own, in the cache, so the moves are never held twice.
//
//   as they arrive    1 | turn | high bits of the start     for the moves that follow it
//                     0 | end, within the bin | low bits of the start
//   once sorted       end, within its group | turn | start
#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <numeric>
#include <span>
#include <vector>

#include "solver/base/prefetch.hpp"
#include "solver/retrograde/plain/slot_states.hpp"

namespace solve {

class BackMoves {
  static constexpr int bin_bits = 17;

 public:
  using Index = SlotStates::Index;
  /// A writer does best with all its moves from one aligned run of 2^start_bits slots at a time.
  static constexpr int start_bits = 14;

  /// One thread at a time may use a writer.
  class Writer {
   public:
    explicit Writer(std::uint64_t slots) : bin_count_((slots >> bin_bits) + 1) {}

    void add(Index from, Index to, Turn turn) {
      if (bins_.empty()) bins_.resize(bin_count_);
      Bin& bin = bins_[to >> bin_bits];
      const std::uint32_t heading =
          heading_flag | (turn == Turn::stays ? stays_flag : 0) | from >> start_bits;
      if (heading != bin.heading) {
        bin.entries.push_back(bin.heading = heading);
        stays_ = stays_ || turn == Turn::stays;
      }
      bin.entries.push_back((to & low_bits<Index>(bin_bits)) << start_bits |
                            (from & low_bits<Index>(start_bits)));
    }
    bool empty() const { return bins_.empty(); }

   private:
    friend BackMoves;
    struct Bin {
      std::uint32_t heading = 0;
      /// A deque grows in small equal blocks, which the sorted moves then reuse.
      std::deque<std::uint32_t> entries;
    };

    std::size_t bin_count_;
    std::vector<Bin> bins_;
    bool stays_ = false;
  };

  static std::uint64_t bytes(std::uint64_t slots, std::uint64_t moves);

  /// Empties the writers.
  BackMoves(std::uint64_t slots, std::span<Writer> writers, const Budget& budget);

  void prefetch(Index to) const { prefetch_memory(group_of(to)); }
  /// Calls `visit(from, turn)` for each move that ends at `to`, in no fixed order.
  template <class Visit>
  void for_each(Index to, Visit visit) const {
    const std::uint32_t* group = group_of(to);
    const std::uint64_t own = to & low_bits<Index>(group_bits_);
    auto next = bins_[to >> bin_bits].entries.begin() + group[0];
    for (std::uint32_t left = group[1] - group[0]; left > 0; --left) {
      const std::uint64_t entry = *next++;
      if (entry >> (32 - group_bits_) != own) continue;
      visit(static_cast<Index>(entry & low_bits<std::uint64_t>(index_bits_)),
            (entry & stays_bit_) != 0 ? Turn::stays : Turn::passes);
    }
  }

 private:
  static constexpr std::uint32_t heading_flag = 1U << 31;
  static constexpr std::uint32_t stays_flag = 1U << 30;

  struct SortedBin {
    /// By group of 2^group_bits_ ends, with one more for the end of the last.
    std::vector<std::uint32_t> starts;
    std::deque<std::uint32_t> entries;
  };

  const std::uint32_t* group_of(Index to) const {
    return &bins_[to >> bin_bits].starts[(to & low_bits<Index>(bin_bits)) >> group_bits_];
  }
  void sort_bin(std::size_t number, std::uint64_t ends, std::span<Writer> writers);

  int index_bits_;
  /// The bits that a start and a turn leave free tell apart the ends that share a place in
  /// `starts`.
  int group_bits_ = 0;
  std::uint32_t stays_bit_ = 0;
  std::vector<SortedBin> bins_;
};

// The moves inside a spread tier that end in one rank's share, sorted by their ends.

/// A `Source` says where a move starts.
template <class Source>
class SourceIndex {
 public:
  using Index = SlotStates::Index;

  static std::uint64_t bytes(std::uint64_t slots, std::uint64_t moves) {
    return moves == 0 ? 0 : slots * sizeof(std::uint64_t) + moves * sizeof(Source);
  }

  SourceIndex() = default;
  /// `list_ends(count)` must call `count(end)` for each move, and `list_moves(add)` then
  /// `add(end, source)`. Both may do so from several threads.
  template <class ListEnds, class ListMoves>
  SourceIndex(std::uint64_t slots, ListEnds list_ends, ListMoves list_moves) : first_(slots + 1) {
    list_ends([&](Index end) { ++std::atomic_ref(first_[end]); });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    sources_.resize(first_.back());
    list_moves(
        [&](Index end, Source source) { sources_[--std::atomic_ref(first_[end])] = source; });
  }

  /// In no fixed order.
  std::span<const Source> of(Index end) const {
    return std::span(sources_).subspan(first_[end], first_[end + 1] - first_[end]);
  }

 private:
  std::vector<std::uint64_t> first_;
  std::vector<Source> sources_;
};

/// Slots whose moves stand for those of the range. None if it is too small for them to matter.
inline std::vector<std::uint64_t> sample_of(SlotRange slots) {
  const std::uint64_t size = std::clamp<std::uint64_t>(slots.size() / 256, 64, 4096);
  std::vector<std::uint64_t> sample(slots.size() < 16 * size ? 0 : size);
  for (std::uint64_t i = 0; i < sample.size(); ++i) {
    sample[i] = slots.first + hash_of(i) % slots.size();
  }
  return sample;
}

}  // namespace solve
