// The container of a table file: a preamble, the header, compressed blocks and their index, each
// under a checksum. docs/formats.md has the format.
#pragma once

#include <vector>

#include "solver/base/file.hpp"
#include "solver/store/header.hpp"

namespace solve {

inline constexpr std::uint32_t table_format_version = 1;
inline constexpr std::string_view table_magic = "SOLVETB\n";
inline constexpr std::string_view journal_magic = "SOLVEJN\n";

/// Where the finished tiers of an unfinished table are kept.
inline std::string journal_path(const std::string& table_path) { return table_path + ".partial"; }

inline std::uint64_t blocks_for(std::uint64_t bytes, std::uint64_t block_bytes) {
  return bytes / block_bytes + (bytes % block_bytes != 0 ? 1 : 0);
}

/// Some bytes that are stored in consecutive blocks.
struct StoredArray {
  std::uint64_t first_block = 0;
  std::uint64_t bytes = 0;
};

struct StoredTier {
  TierId id = 0;
  /// In hashed storage.
  std::int32_t stage = 0;
  std::uint64_t slots = 0;
  StoredArray cells{};
  StoredArray keys{};
};

/// An open table file. Whatever it reads, it first checks, and throws DamagedTable if that fails.
class TableFile {
 public:
  /// Reads all but the blocks. It allocates no more than a few times the file's own size.
  explicit TableFile(File file);
  static TableFile open(const std::string& path);

  const std::string& name() const { return file_.name(); }
  const TableHeader& header() const { return header_; }
  /// By rising id.
  const std::vector<StoredTier>& tiers() const { return tiers_; }
  const StoredTier* find(TierId id) const;
  std::uint64_t slots() const { return slots_; }
  std::uint64_t block_count() const { return block_checksums_.size(); }
  std::uint64_t file_bytes() const { return file_bytes_; }
  /// That of the preamble, which covers the others, and so names the whole file.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// `bytes` is as long as the block was before compression.
  void read_block(std::uint64_t block, std::span<std::uint8_t> bytes) const;
  void read_array(const StoredArray& array, std::span<std::uint8_t> bytes) const;

  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  void read_index(std::string_view index, std::uint64_t first_block_at, std::uint64_t index_at);

  File file_;
  TableHeader header_;
  std::vector<StoredTier> tiers_;
  std::vector<std::uint64_t> block_starts_;
  std::vector<std::uint64_t> block_checksums_;
  std::uint64_t slots_ = 0;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t fingerprint_ = 0;
};

/// Writes the preamble last, so that an unfinished file is never a table.
class TableWriter {
 public:
  TableWriter(const File& file, const TableHeader& header);

  /// Tiers come by rising id, each followed by the blocks of its cells and then of its keys.
  void add_tier(TierId id, std::int32_t stage, std::uint64_t slots);
  void add_block(std::string_view frame);
  void finish();

 private:
  void flush();

  const File& file_;
  std::string header_;
  std::string pending_;
  std::uint64_t written_ = 0;
  std::string tier_index_;
  std::string block_index_;
};

}  // namespace solve
