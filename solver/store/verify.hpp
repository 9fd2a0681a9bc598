// Checks a table file without trusting the solver that wrote it.
#pragma once

#include <optional>
#include <string>

#include "solver/store/file_table.hpp"

namespace solve {

struct Sample {
  std::uint64_t size;
  std::uint64_t seed;
};

/// A stored outcome that its successors' stored outcomes do not give.
struct WrongSlot {
  Slot slot;
  /// Nothing for a slot that should be unused.
  std::optional<State> position;
  Outcome stored;
  Outcome expected;
};

struct Verification {
  std::uint64_t checked_slots = 0;
  /// The first in the file's order.
  std::optional<WrongSlot> wrong;
};

/// Checks every checksum, the tiers and the counts, and then that each outcome, or each of a
/// sample, is the best over its moves. If all are, the table is right: distances fall by one along
/// best play, so no false value can support itself. Throws DamagedTable for all but a wrong slot.
Verification verify_table(const AnyGame& game, TableFile file, std::optional<Sample> sample,
                          const Budget& budget);

}  // namespace solve
