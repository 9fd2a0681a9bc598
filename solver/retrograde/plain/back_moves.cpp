#include "solver/retrograde/plain/back_moves.hpp"

#include <algorithm>
#include <numeric>

#include "solver/base/parallel.hpp"

namespace solve {
namespace {

constexpr int most_group_bits = 3;

}  // namespace

std::uint64_t BackMoves::bytes(std::uint64_t slots, std::uint64_t moves) {
  if (moves == 0) return 0;
  const std::uint64_t bins = (slots >> bin_bits) + 1;
  const std::uint64_t headings = std::min(moves, bins * ((slots >> start_bits) + 1));
  const int group_bits = std::clamp<int>(31 - std::bit_width(slots), 0, most_group_bits);
  const std::uint64_t being_sorted = std::min<std::uint64_t>(thread_count(), bins) * moves / bins;
  // A deque's blocks and their list add a sixteenth.
  return 4 * ((moves + headings) * 17 / 16 + (slots >> group_bits) + being_sorted);
}

BackMoves::BackMoves(std::uint64_t slots, std::span<Writer> writers, const Budget& budget)
    : index_bits_(std::bit_width(slots)), bins_((slots >> bin_bits) + 1) {
  const int turn_bits = std::ranges::any_of(writers, &Writer::stays_) ? 1 : 0;
  if (index_bits_ + turn_bits > 32) {
    throw ResourceError("a tier with extra turns has more than 2^31 positions for one process");
  }
  if (turn_bits != 0) stays_bit_ = bit<std::uint32_t>(index_bits_);
  group_bits_ = std::min(32 - index_bits_ - turn_bits, most_group_bits);
  parallel_each(bins_.size(), [&](std::uint64_t number) {
    budget.check();
    sort_bin(number, std::min(slots - (number << bin_bits), bit<std::uint64_t>(bin_bits)), writers);
  });
}

void BackMoves::sort_bin(std::size_t number, std::uint64_t ends, std::span<Writer> writers) {
  std::vector<std::uint32_t>& starts = bins_[number].starts;
  starts.resize((ends >> group_bits_) + 2);
  std::uint64_t total = 0;
  for (const Writer& writer : writers) {
    if (writer.empty()) continue;
    total += writer.bins_[number].entries.size();
    for (const std::uint32_t entry : writer.bins_[number].entries) {
      if (entry < heading_flag) ++starts[entry >> start_bits >> group_bits_];
    }
  }
  if (total > UINT32_MAX) throw ResourceError("too many moves lead to a few positions");
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> sorted(starts.back());
  for (Writer& writer : writers) {
    if (writer.empty()) continue;
    std::uint32_t common = 0;
    for (const std::uint32_t entry : std::exchange(writer.bins_[number].entries, {})) {
      if (entry >= heading_flag) {
        common = entry << start_bits | ((entry & stays_flag) != 0 ? stays_bit_ : 0);
        continue;
      }
      const std::uint64_t to = entry >> start_bits;
      sorted[--starts[to >> group_bits_]] = static_cast<std::uint32_t>(to << (32 - group_bits_)) |
                                            common | (entry & low_bits<Index>(start_bits));
    }
  }
  bins_[number].entries.assign(sorted.begin(), sorted.end());
}

}  // namespace solve
