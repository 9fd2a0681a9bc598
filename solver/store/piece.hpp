// A tier is saved in *pieces*: runs of slots in compressed blocks, as the journal keeps them and as
// they travel between ranks. A piece's bytes do not depend on who solved it.
#pragma once

#include <string>
#include <vector>

#include "solver/retrograde/space.hpp"
#include "solver/store/compressor.hpp"

namespace solve {

struct Packing {
  /// Depends only on the size of the whole table, so that the file's bytes never vary.
  static Packing for_table(std::uint64_t bytes);

  std::uint64_t piece_count(std::uint64_t slots) const {
    return (slots + piece_slots - 1) / piece_slots;
  }
  SlotRange slots_of(std::uint64_t piece) const {
    return {piece * piece_slots, (piece + 1) * piece_slots};
  }

  /// Notes are never probed, and large blocks unpack faster.
  std::uint32_t notes_block_bytes() const { return 8 * block_bytes; }

  std::uint32_t block_bytes;
  int level;
  /// A multiple of block_bytes, so that no block lies in two pieces.
  std::uint64_t piece_slots;
};

struct PieceId {
  TierId tier;
  std::uint32_t number;
};

/// Some slots of a tier, before compression.
struct SlotContents {
  Counts counts;
  std::span<const std::uint8_t> cells;
  std::span<const std::uint8_t> keys;
  std::span<const std::uint8_t> notes;
};

std::string pack_piece(PieceId id, const SlotContents& contents, const Packing& packing,
                       Compressor& compressor);

/// A view of a packed piece.
struct Piece {
  explicit Piece(std::string_view packed);

  PieceId id{};
  Counts counts;
  /// One frame for each block.
  std::vector<std::string_view> cells;
  std::vector<std::string_view> keys;
  std::vector<std::string_view> notes;
};

/// The frames hold `total` bytes. Fills `bytes` with those from `offset` on.
void unpack_blocks(const std::vector<std::string_view>& frames, std::uint32_t block_bytes,
                   std::uint64_t total, std::uint64_t offset, std::span<std::uint8_t> bytes);

}  // namespace solve
