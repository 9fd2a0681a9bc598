// The moves inside a spread tier that end in one rank's share, sorted by their ends.
#pragma once

#include <algorithm>
#include <atomic>
#include <numeric>
#include <span>
#include <vector>

#include "solver/retrograde/plain/standings.hpp"

namespace solve {

/// A `Source` says where a move starts.
template <class Source>
class SourceIndex {
 public:
  using Index = Standings::Index;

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
