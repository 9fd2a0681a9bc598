#include "solver/store/verify.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "solver/base/buffer.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/expander.hpp"

namespace solve {
namespace {

constexpr std::uint64_t grain = 1 << 14;
/// Cells that are read back at a time, where they are not all in memory.
constexpr std::uint64_t counted_slots = 1 << 20;

/// A hashed table's positions are found again from its root, so that none can be missing. They are
/// as many as it stores, which bounds the memory that a false header can make us spend.
std::shared_ptr<const Space> rediscovered(const AnyGame& game, const TableFile& file,
                                          Budget budget) {
  constexpr std::uint64_t bytes_a_key = 1024;
  constexpr std::uint64_t least_bytes = 16 << 20;
  const State root = game.parse(file.header().root);
  budget.memory = std::min(budget.memory, least_bytes + file.slots() * bytes_a_key);
  return game.engines().space(Storage::hashed, {&root, 1}, budget);
}

class Verifier {
 public:
  Verifier(const AnyGame& game, TableFile file, const Budget& budget)
      : game_(game),
        budget_(budget),
        space_(space_for(game, file, budget)),
        table_(game, std::move(file), space_, budget.memory / 2),
        file_(table_.file()),
        format_(file_.header().cells) {
    check_checksums();
    if (!space_) space_ = rediscovered(game, file_, budget);
    check_tiers();
    load_cells();
  }

  Verification check_slots(std::optional<Sample> sample) {
    starts_ = {0};
    for (const StoredTier& tier : file_.tiers()) starts_.push_back(starts_.back() + tier.slots);
    const std::uint64_t count = sample ? std::min(sample->size, file_.slots()) : file_.slots();
    // Ranges are taken in order, so that the work can stop soon after the first wrong slot.
    std::atomic<std::uint64_t> next = 0;
    run_together(thread_count(), [&] {
      try {
        for (std::uint64_t begin = 0; !found_wrong_ && (begin = next.fetch_add(grain)) < count;) {
          budget_.check();
          budget_.report("verifying", begin, count);
          check_range(begin, std::min(count, begin + grain), count, sample ? sample->seed : 0);
        }
      } catch (...) {
        next = count;
        throw;
      }
    });
    if (!wrong_) check_counts();
    return {wrong_ ? 0 : count, wrong_};
  }

 private:
  template <class Visit>
  void for_each_tier(std::string_view stage, Visit visit) const {
    std::atomic<std::uint64_t> done = 0;
    parallel_each(file_.tiers().size(), [&](std::uint64_t i) {
      budget_.check();
      visit(file_.tiers()[i]);
      budget_.report(stage, done += file_.tiers()[i].slots, file_.slots());
    });
  }

  void check_checksums() const {
    const std::uint64_t block_bytes = file_.header().block_bytes;
    for_each_tier("checking blocks", [&](const StoredTier& tier) {
      for (const StoredArray& array : {tier.cells, tier.keys}) {
        parallel_ranges(array.bytes, block_bytes, [&](std::uint64_t begin, std::uint64_t end) {
          budget_.check();
          std::vector<std::uint8_t> bytes(end - begin);
          file_.read_block(array.first_block + begin / block_bytes, bytes);
        });
      }
    });
  }

  void check_tiers() {
    const TableHeader& header = file_.header();
    const bool whole = file_.tiers().size() == space_->tier_count();
    const std::optional<Slot> root = space_->locate(game_.parse(header.root));
    if (file_.tiers().back().id >= space_->tier_count() ||
        file_.find(root.value().tier) == nullptr || header.scope != space_->scope() ||
        header.counts.has_value() != whole) {
      file_.damaged("its tiers are not those of its game and root");
    }
    for_each_tier("checking tiers", [&](const StoredTier& tier) {
      bool sound = tier.slots == space_->tier_size(tier.id);
      for (const TierId child : space_->children(tier.id))
        sound = sound && file_.find(child) != nullptr;
      for (std::uint64_t i = 0; sound && header.storage == Storage::hashed && i < tier.slots; ++i) {
        const State position = space_->position_at({tier.id, i}).value();
        sound = table_.key_at(tier, i) == game_.engines().key(position) &&
                tier.stage == game_.engines().stage(position);
      }
      if (!sound)
        file_.damaged(fmt::format("tier {} does not hold the positions that it should", tier.id));
    });
  }

  /// Where the cells do not fit, they are read through the table's cache instead.
  void load_cells() {
    if (file_.slots() * cell_bytes(format_) + space_->own_bytes() > budget_.memory / 4 * 3) return;
    cells_.resize(space_->tier_count());
    for_each_tier("reading", [&](const StoredTier& tier) { cells_[tier.id] = cells_of(tier); });
  }

  Buffer cells_of(const StoredTier& tier) const {
    Buffer cells(tier.cells.bytes);
    file_.read_array(tier.cells, cells.bytes());
    return cells;
  }

  void check_counts() const {
    if (!file_.header().counts) return;
    std::vector<Counts> by_tier(space_->tier_count());
    for_each_tier("counting", [&](const StoredTier& tier) {
      if (!cells_.empty()) {
        by_tier[tier.id] = space_->count(tier.id, {0, tier.slots}, cells_[tier.id].data());
        return;
      }
      std::vector<std::uint8_t> cells(std::min(tier.slots, counted_slots) * cell_bytes(format_));
      for (SlotRange slots; slots.end < tier.slots;) {
        budget_.check();
        slots = {slots.end, std::min(tier.slots, slots.end + counted_slots)};
        table_.read_cells(tier, slots, cells.data());
        by_tier[tier.id] += space_->count(tier.id, slots, cells.data());
      }
    });
    Counts counts;
    for (const Counts& own : by_tier) counts += own;
    if (counts != file_.header().counts)
      file_.damaged("its header's counts are not those of its cells");
  }

  Outcome stored(Slot slot) const {
    return cells_.empty() ? table_.at(*file_.find(slot.tier), slot.index)
                          : read_cell(cells_[slot.tier].data(), slot.index, format_);
  }

  /// The slots are cut into `count` equal stretches, and one at random is checked in each.
  void check_range(std::uint64_t begin, std::uint64_t end, std::uint64_t count,
                   std::uint64_t seed) {
    Random random(seed, begin);
    const auto stretch = [&](std::uint64_t number) {
      return static_cast<std::uint64_t>(Uint128{number} * file_.slots() / count);
    };
    auto start = std::ranges::upper_bound(starts_, stretch(begin)) - 1;
    const auto tier = [&] { return file_.tiers()[start - starts_.begin()].id; };
    std::vector<std::uint64_t> batch;
    SlotMoves moves;
    for (std::uint64_t number = begin; number < end; ++number) {
      const std::uint64_t at =
          count == file_.slots()
              ? number
              : stretch(number) + random.below(stretch(number + 1) - stretch(number));
      if (start[1] <= at || batch.size() == Expander::batch) {
        if (!check_batch(tier(), batch, moves)) return;
        batch.clear();
      }
      while (start[1] <= at) ++start;
      batch.push_back(at - *start);
    }
    check_batch(tier(), batch, moves);
  }

  /// False at the first wrong slot.
  bool check_batch(TierId tier, std::span<const std::uint64_t> indices, SlotMoves& moves) {
    space_->expander().expand(tier, indices, moves);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      Outcome expected = moves.endings[i];
      for (const Arc& arc : moves.of(i)) {
        expected = std::max(expected, stored(arc.slot()).for_mover(arc.turn));
      }
      const Slot slot{tier, indices[i]};
      if (expected == stored(slot)) continue;
      const std::scoped_lock lock(reporting_);
      if (!wrong_ || slot < wrong_->slot) {
        wrong_ = {slot, space_->position_at(slot), stored(slot), expected};
      }
      found_wrong_ = true;
      return false;
    }
    return true;
  }

  const AnyGame& game_;
  const Budget& budget_;
  std::shared_ptr<const Space> space_;
  FileTable table_;
  const TableFile& file_;
  CellFormat format_;
  std::vector<Buffer> cells_;
  /// The slots before each stored tier.
  std::vector<std::uint64_t> starts_;
  std::mutex reporting_;
  std::atomic<bool> found_wrong_ = false;
  std::optional<WrongSlot> wrong_;
};

}  // namespace

Verification verify_table(const AnyGame& game, TableFile file, std::optional<Sample> sample,
                          const Budget& budget) {
  return Verifier(game, std::move(file), budget).check_slots(sample);
}

}  // namespace solve
