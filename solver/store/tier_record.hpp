// A solved tier in compressed blocks, as it is kept in the journal and sent between processes.
#pragma once

#include <string>
#include <vector>

#include "solver/retrograde/space.hpp"

namespace solve {

struct Compression {
  /// By the size of the whole table, so that it depends on nothing else.
  static Compression for_table(std::uint64_t bytes);

  std::uint32_t block_bytes;
  int level;
};

struct TierContents {
  TierId tier;
  Counts counts;
  std::span<const std::uint8_t> cells;
  std::span<const std::uint8_t> keys;
  std::span<const std::uint8_t> notes;
};

std::string pack_tier(const TierContents& contents, Compression compression);

/// A view of a record's bytes.
struct TierRecord {
  explicit TierRecord(std::string_view record);
  void unpack(std::uint32_t block_bytes, std::span<std::uint8_t> to_cells,
              std::span<std::uint8_t> to_notes) const;

  TierId tier;
  Counts counts;
  /// One frame for each block.
  std::vector<std::string_view> cells;
  std::vector<std::string_view> keys;
  std::vector<std::string_view> notes;
};

}  // namespace solve
