#pragma once

#include <algorithm>
#include <cstdint>

namespace solve {

/// Sizes batches of positions so that their moves take about the same memory, whether a position
/// has two moves or a thousand.
class Pace {
 public:
  explicit Pace(std::uint64_t bytes) : bytes_(bytes) {}

  std::uint64_t batch() const { return batch_; }
  /// Positions for one task: enough of them to keep many threads busy.
  std::uint64_t grain() const { return std::max<std::uint64_t>(batch_ / 32, least_batch / 2); }

  void learn(std::uint64_t positions, std::uint64_t bytes) {
    if (positions == 0) return;
    const std::uint64_t fitting = bytes_ / (bytes / positions + 1);
    batch_ = std::clamp(std::min(fitting, 2 * batch_), least_batch, most_batch);
  }

 private:
  static constexpr std::uint64_t least_batch = 16;
  static constexpr std::uint64_t most_batch = 1 << 14;

  std::uint64_t bytes_;
  std::uint64_t batch_ = 8 * least_batch;
};

}  // namespace solve
