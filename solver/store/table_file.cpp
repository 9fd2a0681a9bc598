#include "solver/store/table_file.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "solver/base/parallel.hpp"
#include "solver/store/bytes.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr std::size_t preamble_bytes = 56;
constexpr std::size_t bytes_a_write = 128 << 10;
constexpr std::uint64_t tier_entry_bytes = 16;
constexpr std::uint64_t block_entry_bytes = 12;
/// Far past any disk, and small enough that no size derived from it overflows.
constexpr std::uint64_t most_slots = std::uint64_t{1} << 50;

}  // namespace

TableFile TableFile::open(const std::string& path) {
  if (access(path.c_str(), F_OK) != 0 && access(journal_path(path).c_str(), F_OK) == 0) {
    throw InputError(fmt::format("the solve of {} is unfinished; run its --save command again",
                                 in_quotes(path)));
  }
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  return TableFile(File::open(path, O_RDONLY | O_NONBLOCK));
}

TableFile::TableFile(File file) : file_(std::move(file)), file_bytes_(file_.size()) {
  if (file_bytes_ == 0) damaged("it is empty");
  const std::string preamble = file_.read_at(0, preamble_bytes);
  if (preamble.starts_with(journal_magic))
    damaged("it holds an unfinished solve; run its --save command again");
  if (preamble.starts_with("SOLVEOD\n"))
    damaged("it holds the odds of a game with chance, or for one");
  if (!table_magic.starts_with(std::string_view(preamble).substr(0, table_magic.size()))) {
    damaged("it does not start as a table file does");
  }
  if (preamble.size() < preamble_bytes) damaged("it is truncated");
  ByteReader reader(preamble);
  reader.take(table_magic.size());
  const auto version = reader.number<std::uint32_t>();
  const auto header_bytes = reader.number<std::uint32_t>();
  const auto index_at = reader.number<std::uint64_t>();
  const auto whole_bytes = reader.number<std::uint64_t>();
  const auto header_checksum = reader.number<std::uint64_t>();
  const auto index_checksum = reader.number<std::uint64_t>();
  fingerprint_ = reader.number<std::uint64_t>();
  if (fingerprint_ != checksum(preamble.substr(0, preamble_bytes - 8))) {
    damaged(
        version > table_format_version
            ? fmt::format("its preamble fails its checksum, and gives the newer format version {}",
                          version)
            : "its preamble fails its checksum");
  }
  if (version != table_format_version) {
    throw InputError(fmt::format(
        "{} has format version {}, and this program reads version {}; use a newer solve", name(),
        version, table_format_version));
  }
  if (whole_bytes != file_bytes_) {
    damaged(fmt::format("it is {}: {} bytes in place of {}",
                        file_bytes_ < whole_bytes ? "truncated" : "too long", grouped(file_bytes_),
                        grouped(whole_bytes)));
  }
  const std::uint64_t first_block_at = preamble_bytes + header_bytes;
  if (header_bytes > TableHeader::most_bytes || index_at < first_block_at ||
      index_at > file_bytes_) {
    damaged("its preamble gives impossible sizes");
  }
  const std::string header = file_.read_at(preamble_bytes, header_bytes);
  if (checksum(header) != header_checksum) damaged("its header fails its checksum");
  const std::string index = file_.read_at(index_at, file_bytes_ - index_at);
  if (checksum(index) != index_checksum) damaged("its index fails its checksum");
  try {
    header_ = TableHeader::parse(header);
  } catch (const DamagedTable& error) {
    damaged(error.what());
  }
  read_index(index, first_block_at, index_at);
}

void TableFile::read_index(std::string_view index, std::uint64_t first_block_at,
                           std::uint64_t index_at) {
  const auto require = [&](bool holds) {
    if (!holds) damaged("its index does not describe its blocks");
  };
  require(header_.stored_tiers * tier_entry_bytes <= index.size());
  ByteReader reader(index);
  std::uint64_t blocks = 0;
  const auto next_array = [&](std::uint64_t bytes) {
    const StoredArray array{blocks, bytes};
    blocks += blocks_for(bytes, header_.block_bytes);
    return array;
  };
  tiers_.reserve(header_.stored_tiers);
  while (tiers_.size() < header_.stored_tiers) {
    StoredTier tier{reader.number<TierId>(), reader.number<std::int32_t>(),
                    reader.number<std::uint64_t>()};
    require((tiers_.empty() || tier.id > tiers_.back().id) && tier.slots <= most_slots - slots_);
    tier.cells = next_array(tier.slots * cell_bytes(header_.cells));
    tier.keys = next_array(tier.slots * header_.key_bytes);
    slots_ += tier.slots;
    tiers_.push_back(tier);
  }
  require(index.size() == tiers_.size() * tier_entry_bytes + blocks * block_entry_bytes);
  block_starts_.reserve(blocks + 1);
  block_checksums_.reserve(blocks);
  block_starts_.push_back(first_block_at);
  while (!reader.at_end()) {
    block_starts_.push_back(block_starts_.back() + reader.number<std::uint32_t>());
    block_checksums_.push_back(reader.number<std::uint64_t>());
  }
  require(block_starts_.back() == index_at);
}

const StoredTier* TableFile::find(TierId id) const {
  const auto found = std::ranges::lower_bound(tiers_, id, {}, &StoredTier::id);
  return found != tiers_.end() && found->id == id ? &*found : nullptr;
}

void TableFile::read_block(std::uint64_t block, std::span<std::uint8_t> bytes) const {
  const std::uint64_t start = block_starts_[block];
  const std::string frame = file_.read_at(start, block_starts_[block + 1] - start);
  const bool as_written = checksum(frame) == block_checksums_[block];
  if (as_written && decompress(frame, bytes)) return;
  damaged(fmt::format("block {}, at byte {}, {}", block, grouped(start),
                      as_written ? "cannot be decompressed" : "fails its checksum"));
}

void TableFile::read_array(const StoredArray& array, std::span<std::uint8_t> bytes) const {
  parallel_ranges(array.bytes, header_.block_bytes, [&](std::uint64_t begin, std::uint64_t end) {
    read_block(array.first_block + begin / header_.block_bytes, bytes.subspan(begin, end - begin));
  });
}

void TableFile::damaged(std::string_view cause) const {
  throw DamagedTable(fmt::format("{} is not a sound table: {}", name(), cause));
}

TableWriter::TableWriter(const File& file, const TableHeader& header)
    : file_(file), header_(header.text()), pending_(std::string(preamble_bytes, '\0') + header_) {}

void TableWriter::add_tier(TierId id, std::int32_t stage, std::uint64_t slots) {
  put_number(tier_index_, id);
  put_number(tier_index_, stage);
  put_number(tier_index_, slots);
}

void TableWriter::add_block(std::string_view frame) {
  put_number<std::uint32_t>(block_index_, frame.size());
  put_number(block_index_, checksum(frame));
  pending_ += frame;
  if (pending_.size() >= bytes_a_write) flush();
}

void TableWriter::finish() {
  flush();
  const std::uint64_t index_at = written_;
  pending_ = tier_index_ + block_index_;
  const std::uint64_t index_checksum = checksum(pending_);
  flush();
  std::string preamble(table_magic);
  put_number(preamble, table_format_version);
  put_number<std::uint32_t>(preamble, header_.size());
  for (const std::uint64_t number : {index_at, written_, checksum(header_), index_checksum})
    put_number(preamble, number);
  put_number(preamble, checksum(preamble));
  file_.write_at(0, preamble);
}

void TableWriter::flush() {
  file_.write_at(written_, pending_);
  written_ += pending_.size();
  pending_.clear();
}

}  // namespace solve
