#include "solver/store/tier_record.hpp"

#include "solver/parallel.hpp"
#include "solver/store/bytes.hpp"
#include "solver/store/table_file.hpp"

namespace solve {
namespace {

/// Notes are thrown away with the journal, so only speed matters.
constexpr int notes_level = 1;

void put_blocks(std::string& record, std::span<const std::uint8_t> bytes, Compression compression) {
  constexpr std::uint64_t blocks_at_once = 256;
  put_number(record, blocks_for(bytes.size(), compression.block_bytes));
  while (!bytes.empty()) {
    const auto part = bytes.first(std::min(bytes.size(), blocks_at_once * compression.block_bytes));
    std::vector<std::string> frames(blocks_for(part.size(), compression.block_bytes));
    parallel_ranges(part.size(), compression.block_bytes,
                    [&](std::uint64_t begin, std::uint64_t end) {
                      frames[begin / compression.block_bytes] =
                          compress(part.subspan(begin, end - begin), compression.level);
                    });
    for (const std::string& frame : frames) put_text(record, frame);
    bytes = bytes.subspan(part.size());
  }
}

void unpack_blocks(const std::vector<std::string_view>& frames, std::uint32_t block_bytes,
                   std::span<std::uint8_t> bytes) {
  parallel_ranges(bytes.size(), block_bytes, [&](std::uint64_t begin, std::uint64_t end) {
    if (frames.size() != blocks_for(bytes.size(), block_bytes) ||
        !decompress(frames[begin / block_bytes], bytes.subspan(begin, end - begin))) {
      throw DamagedTable("a finished tier does not fit this solve; delete the .partial file");
    }
  });
}

}  // namespace

// A large table has small blocks, since a line of play then reads some thousands of them.
Compression Compression::for_table(std::uint64_t bytes) {
  return bytes <= 32 << 20 ? Compression{1 << 16, 9} : Compression{1 << 13, 3};
}

std::string pack_tier(const TierContents& contents, Compression compression) {
  std::string record;
  put_number(record, contents.tier);
  put_number(record, contents.counts);
  put_blocks(record, contents.cells, compression);
  put_blocks(record, contents.keys, compression);
  put_blocks(record, contents.notes, {compression.block_bytes, notes_level});
  return record;
}

TierRecord::TierRecord(std::string_view record) {
  ByteReader reader(record);
  tier = reader.number<TierId>();
  for (std::uint64_t* count : {&counts.win, &counts.loss, &counts.draw})
    *count = reader.number<std::uint64_t>();
  for (std::vector<std::string_view>* frames : {&cells, &keys, &notes}) {
    for (auto left = reader.number<std::uint64_t>(); left > 0; --left)
      frames->push_back(reader.text());
  }
}

void TierRecord::unpack(std::uint32_t block_bytes, std::span<std::uint8_t> to_cells,
                        std::span<std::uint8_t> to_notes) const {
  unpack_blocks(cells, block_bytes, to_cells);
  unpack_blocks(notes, block_bytes, to_notes);
}

}  // namespace solve
