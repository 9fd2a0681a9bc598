#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "solver/base/hash.hpp"
#include "solver/bits.hpp"

namespace solve {

/// Seeded numbers that are the same with every standard library, whose distributions are not.
/// Give each game or sample its own stream, and the result no longer depends on threads.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : engine_(hash_of(std::array{seed, stream})) {}

  /// Uniform over 0..count-1, to within one part in 2^64 / count.
  std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>((Uint128{engine_()} * count) >> 64);
  }
  bool chance(double probability) {
    return static_cast<double>(engine_() >> 11) * 0x1p-53 < probability;
  }
  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace solve
