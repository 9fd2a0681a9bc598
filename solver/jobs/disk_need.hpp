#pragma once

#include "solver/retrograde/plan.hpp"

namespace solve {

/// The most bytes that a saved solve writes, which is when nothing compresses.
struct DiskNeed {
  std::uint64_t table = 0;
  std::uint64_t journal = 0;
};

/// `key_bytes` is 0 in dense storage.
DiskNeed disk_need(const Plan& plan, std::uint64_t key_bytes);

}  // namespace solve
