#pragma once

#include <cstdint>

namespace solve {

/// How a saved solve went, which may differ between equal runs.
struct SaveFacts {
  std::uint64_t tiers = 0;
  std::uint64_t resumed_tiers = 0;
  std::uint64_t journal_bytes = 0;
  /// Bytes sent by all ranks together.
  std::uint64_t traffic = 0;
};

}  // namespace solve
