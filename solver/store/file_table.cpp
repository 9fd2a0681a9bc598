#include "solver/store/file_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/bits.hpp"
#include "solver/model/game_engines.hpp"

namespace solve {
namespace {

/// A table this small is worth keeping whole, for actions that probe all of it.
constexpr std::uint64_t small_table_bytes = 32 << 20;

std::uint64_t cached_blocks(const TableFile& file, std::uint64_t cache_bytes) {
  const TableHeader& header = file.header();
  const bool small =
      file.slots() * (cell_bytes(header.cells) + header.key_bytes) <= small_table_bytes;
  const std::uint64_t room = small ? file.block_count() : cache_bytes / header.block_bytes;
  return std::max<std::uint64_t>(std::min(room, file.block_count()), 1);
}

}  // namespace

std::shared_ptr<const Space> space_for(const AnyGame& game, const TableFile& file,
                                       const Budget& budget) {
  const TableHeader& header = file.header();
  if (header.source_digest != game.source_digest()) {
    throw InputError(fmt::format(
        "{} was solved under another text of {}'s rules; restore that text, or solve it again",
        file.name(), game.info().title));
  }
  std::shared_ptr<const Space> space;
  if (header.storage == Storage::dense) {
    // Reading needs the ranking, and none of the memory that solving took.
    const auto size = game.engines().estimate(Storage::dense, game.start());
    if (size && !size->possible) file.damaged("its game's tables cannot number these rules");
    space = game.engines().space(Storage::dense, {}, budget);
  }
  const auto encoding = static_cast<std::uint32_t>(space ? space->encoding_version()
                                                         : game.engines().position_version());
  if (header.encoding != encoding) {
    throw InputError(
        fmt::format("{} has version {} of {}'s encoding, and this program reads version {}",
                    file.name(), header.encoding, game.info().title, encoding));
  }
  const bool fits =
      space ? header.cells == space->cell_format() && file.tiers().back().id < space->tier_count()
            : header.cells == CellFormat::wide && header.key_bytes == game.engines().key_bytes();
  if (!fits) file.damaged("its cells, keys or tiers are not those of its game");
  return space;
}

FileTable::FileTable(const AnyGame& game, TableFile file, std::shared_ptr<const Space> space,
                     std::uint64_t cache_bytes)
    : Table(game),
      game_(game),
      file_(std::move(file)),
      space_(std::move(space)),
      cache_(cached_blocks(file_, cache_bytes)) {}

Outcome FileTable::stored(const State& state) const {
  if (storage() == Storage::hashed) return stored_by_key(state);
  const Slot slot = space_->locate(state).value();
  const StoredTier* tier = file_.find(slot.tier);
  return tier != nullptr ? at(*tier, slot.index) : Outcome();
}

// Keys are in the order of their hashes, which are uniform, so a hash tells about where its key is.
Outcome FileTable::stored_by_key(const State& state) const {
  const auto tier = std::ranges::lower_bound(file_.tiers(), game_.engines().stage(state),
                                             std::greater{}, &StoredTier::stage);
  if (tier == file_.tiers().end() || tier->stage != game_.engines().stage(state)) return {};
  const auto hash = [&](const State& key) {
    return hash_words({key.words.data(), (game_.engines().key_bytes() + 7) / 8});
  };
  const State key = game_.engines().key(state);
  const auto is_before = [&](std::uint64_t index) {
    return hash(key_at(*tier, index)) < hash(key);
  };
  auto low = static_cast<std::uint64_t>(Uint128{hash(key)} * tier->slots >> 64);
  std::uint64_t high = low;
  for (std::uint64_t step = 1; low > 0 && !is_before(low - 1); step *= 2)
    low -= std::min(low, step);
  for (std::uint64_t step = 1; high < tier->slots && is_before(high); step *= 2)
    high = std::min(tier->slots, high + step);
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (is_before(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  for (; low < tier->slots && hash(key_at(*tier, low)) == hash(key); ++low) {
    if (key_at(*tier, low) == key) return at(*tier, low);
  }
  return {};
}

Outcome FileTable::at(const StoredTier& tier, std::uint64_t index) const {
  if (index >= tier.slots) file_.damaged(fmt::format("tier {} is too short", tier.id));
  const CellFormat format = file_.header().cells;
  std::array<std::uint8_t, 2> cell{};
  copy(tier.cells, index * cell_bytes(format), cell.data(), cell_bytes(format));
  return read_cell(cell.data(), 0, format);
}

void FileTable::read_cells(const StoredTier& tier, SlotRange slots, std::uint8_t* cells) const {
  const int width = cell_bytes(file_.header().cells);
  copy(tier.cells, slots.first * width, cells, slots.size() * width);
}

State FileTable::key_at(const StoredTier& tier, std::uint64_t index) const {
  State key;
  copy(tier.keys, index * file_.header().key_bytes, key.words.data(), file_.header().key_bytes);
  return key;
}

void FileTable::copy(const StoredArray& array, std::uint64_t offset, void* to,
                     std::size_t length) const {
  const std::uint64_t block_bytes = file_.header().block_bytes;
  for (std::size_t done = 0; done < length;) {
    const std::uint64_t within = (offset + done) % block_bytes;
    const std::uint64_t start = offset + done - within;
    const std::uint64_t block = array.first_block + start / block_bytes;
    CachedBlock& cached = cache_[block % cache_.size()];
    const std::scoped_lock lock(cached.mutex);
    if (cached.block != block) {
      cached.block.reset();
      cached.bytes.resize(std::min(block_bytes, array.bytes - start));
      file_.read_block(block, cached.bytes);
      cached.block = block;
    }
    const std::size_t part = std::min(length - done, cached.bytes.size() - within);
    std::memcpy(static_cast<char*>(to) + done, cached.bytes.data() + within, part);
    done += part;
  }
}

}  // namespace solve
