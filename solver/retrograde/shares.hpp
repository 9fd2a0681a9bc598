// When ranks solve one tier together it is *spread*: each holds a *share* of its slots.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/bits.hpp"

namespace solve {

/// Consecutive slots of a tier, from `first` to before `end`.
struct SlotRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - first; }
  bool contains(std::uint64_t index) const { return first <= index && index < end; }
  bool covers(SlotRange other) const { return first <= other.first && other.end <= end; }
  /// Those that are also in `other`.
  SlotRange within(SlotRange other) const {
    const std::uint64_t start = std::max(first, other.first);
    return {start, std::max(start, std::min(end, other.end))};
  }
};

/// The shares follow each other in the order of the ranks, and some may be empty.
class Shares {
 public:
  Shares() = default;
  explicit Shares(const std::vector<std::uint64_t>& sizes) {
    for (const std::uint64_t size : sizes) starts_.push_back(starts_.back() + size);
  }
  /// As even as they can be, where a share may start only at a `round_down(slot)`.
  template <class RoundDown>
  Shares(std::uint64_t slots, int ranks, RoundDown round_down) {
    for (int rank = 1; rank < ranks; ++rank) {
      starts_.push_back(slots == 0 ? 0 : round_down(slots * rank / ranks));
    }
    starts_.push_back(slots);
  }

  int ranks() const { return static_cast<int>(starts_.size()) - 1; }
  std::uint64_t slots() const { return starts_.back(); }
  SlotRange of(int rank) const { return {starts_[rank], starts_[rank + 1]}; }
  int holder(std::uint64_t index) const {
    return static_cast<int>(std::ranges::upper_bound(starts_, index) - starts_.begin()) - 1;
  }
  std::uint64_t largest() const {
    std::uint64_t most = 0;
    for (int rank = 0; rank < ranks(); ++rank) most = std::max(most, of(rank).size());
    return most;
  }

 private:
  std::vector<std::uint64_t> starts_{0};
};

/// In hashed storage, each rank holds an equal range of the hashes.
struct HashPlace {
  HashPlace(std::uint64_t hash, int ranks)
      : rank(static_cast<int>(Uint128{hash} * static_cast<unsigned>(ranks) >> 64)),
        within(hash * ranks) {}

  int rank;
  /// Uniform again, and in the same order as the hashes of that rank.
  std::uint64_t within;
};

}  // namespace solve
