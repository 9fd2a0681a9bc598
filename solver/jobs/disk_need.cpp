#include "solver/jobs/disk_need.hpp"

#include "solver/store/piece.hpp"

namespace solve {

DiskNeed disk_need(const Plan& plan, std::uint64_t key_bytes) {
  // Allowances for the header, for a block's frame and index entry, and for a piece's counts with
  // the short blocks that end it.
  constexpr std::uint64_t header_allowance = 2048;
  constexpr std::uint64_t block_allowance = 40;
  constexpr std::uint64_t piece_allowance = 96 + 3 * block_allowance;
  const std::uint64_t contents = plan.cell_bytes + plan.slots * key_bytes;
  const Packing packing = Packing::for_table(contents);
  std::uint64_t pieces = 0;
  for (const PlannedTier& tier : plan.tiers) pieces += packing.piece_count(tier.slots);
  const auto file_of = [&](std::uint64_t bytes) {
    return header_allowance + bytes + bytes / packing.block_bytes * block_allowance +
           pieces * piece_allowance;
  };
  return {file_of(contents), file_of(contents + plan.notes_bytes)};
}

}  // namespace solve
