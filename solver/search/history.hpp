// The history heuristic: moves are ordered by how often moves with the same label have reached
// their target.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "solver/search/tree.hpp"

namespace solve::search {

/// The side that seeks the win and the side that resists keep separate records.
template <int Weight>
class History {
 public:
  /// From -Weight to Weight.
  int priority(unsigned label, Score target) const {
    return records_[index(label, target)] * Weight / full;
  }

  /// A result counts for more when its search took more work.
  void learn(unsigned label, Score target, bool reached, std::uint64_t work) {
    const int bits = std::bit_width(work);
    const int step = std::min(4 * bits * bits, full / 8);
    int& record = records_[index(label, target)];
    record += (reached ? step : -step) - record * step / full;
  }

 private:
  static constexpr int full = 1 << 14;

  static unsigned index(unsigned label, Score target) { return 2 * label + (target > drawn); }

  std::array<int, (Weight > 0 ? 2 * label_count : 0)> records_{};
};

}  // namespace solve::search
