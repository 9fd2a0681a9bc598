#include "solver/store/piece.hpp"

#include "solver/base/parallel.hpp"
#include "solver/store/bytes.hpp"
#include "solver/store/table_file.hpp"

namespace solve {
namespace {

/// Notes are thrown away with the journal, so only speed matters.
constexpr int notes_level = -1;

}  // namespace

// A large table has small blocks, since a line of play then reads some thousands of them.
Packing Packing::for_table(std::uint64_t bytes) {
  constexpr std::uint64_t piece_slots = 1 << 19;
  return bytes <= 32 << 20 ? Packing{1 << 16, 9, piece_slots} : Packing{1 << 13, 3, piece_slots};
}

std::string pack_piece(PieceId id, const SlotContents& contents, const Packing& packing,
                       Compressor& compressor) {
  std::string packed;
  const auto put_blocks = [&](std::span<const std::uint8_t> bytes, std::size_t block_bytes,
                              int level) {
    put_number(packed, blocks_for(bytes.size(), block_bytes));
    for (std::size_t at = 0; at < bytes.size(); at += block_bytes) {
      const auto block = bytes.subspan(at, std::min(block_bytes, bytes.size() - at));
      put_text(packed, compressor.frame_of(block, level));
    }
  };
  put_number(packed, id);
  put_number(packed, contents.counts);
  put_blocks(contents.cells, packing.block_bytes, packing.level);
  put_blocks(contents.keys, packing.block_bytes, packing.level);
  put_blocks(contents.notes, packing.notes_block_bytes(), notes_level);
  return packed;
}

Piece::Piece(std::string_view packed) {
  ByteReader reader(packed);
  id = reader.number<PieceId>();
  counts = reader.number<Counts>();
  for (std::vector<std::string_view>* frames : {&cells, &keys, &notes}) {
    for (auto left = reader.number<std::uint64_t>(); left > 0; --left) {
      frames->push_back(reader.text());
    }
  }
}

void unpack_blocks(const std::vector<std::string_view>& frames, std::uint32_t block_bytes,
                   std::uint64_t total, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  const auto require = [](bool fits) {
    if (!fits)
      throw DamagedTable("a finished tier does not fit this solve; delete the .partial file");
  };
  require(frames.size() == blocks_for(total, block_bytes));
  parallel_ranges(total, block_bytes, [&](std::uint64_t begin, std::uint64_t end) {
    const std::uint64_t first = std::max(begin, offset);
    const std::uint64_t last = std::min(end, offset + bytes.size());
    if (first >= last) return;
    const std::string_view frame = frames[begin / block_bytes];
    const auto target = bytes.subspan(first - offset, last - first);
    if (target.size() == end - begin) return require(decompress(frame, target));
    std::vector<std::uint8_t> block(end - begin);
    require(decompress(frame, block));
    std::copy_n(&block[first - begin], target.size(), target.begin());
  });
}

}  // namespace solve
