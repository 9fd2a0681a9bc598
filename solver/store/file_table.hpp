#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "solver/model/table.hpp"
#include "solver/store/table_file.hpp"

namespace solve {

/// The game's numbering for a file in dense storage, or null for a hashed one. Throws InputError
/// if the file was written with another encoding, or from another text of the rules.
std::shared_ptr<const Space> space_for(const AnyGame& game, const TableFile& file,
                                       const Budget& budget);

/// A table that reads its file a block at a time, and keeps some recent blocks.
class FileTable final : public Table {
 public:
  static constexpr std::uint64_t default_cache_bytes = 8 << 20;

  /// `space` comes from space_for.
  FileTable(const AnyGame& game, TableFile file, std::shared_ptr<const Space> space,
            std::uint64_t cache_bytes = default_cache_bytes);

  const TableFile& file() const { return file_; }
  Outcome at(const StoredTier& tier, std::uint64_t index) const;
  void read_cells(const StoredTier& tier, SlotRange slots, std::uint8_t* cells) const;
  State key_at(const StoredTier& tier, std::uint64_t index) const;

  Storage storage() const override { return file_.header().storage; }
  Scope scope() const override { return file_.header().scope; }
  std::uint64_t slots() const override { return file_.slots(); }
  std::optional<Counts> counts() const override { return file_.header().counts; }
  std::uint64_t bytes() const override {
    return cache_.size() * file_.header().block_bytes + (space_ ? space_->own_bytes() : 0);
  }

 private:
  struct CachedBlock {
    std::mutex mutex;
    std::optional<std::uint64_t> block;
    std::vector<std::uint8_t> bytes;
  };

  Outcome stored(const State& state) const override;
  Outcome stored_by_key(const State& state) const;
  void copy(const StoredArray& array, std::uint64_t offset, void* to, std::size_t length) const;

  const AnyGame& game_;
  TableFile file_;
  std::shared_ptr<const Space> space_;
  mutable std::vector<CachedBlock> cache_;
};

}  // namespace solve
