// A numbering of a game's positions, in tiers: all that the engine and the table files see of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/jobs/cluster.hpp"
#include "solver/model/state.hpp"
#include "solver/model/storage.hpp"
#include "solver/retrograde/cells.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve {

using TierId = std::uint32_t;

/// Where a position's outcome is stored. Several positions may share one.
struct Slot {
  TierId tier = 0;
  std::uint64_t index = 0;

  friend auto operator<=>(const Slot&, const Slot&) = default;
};

/// A slot as any rank can name it: by its index, or in hashed storage by its key.
struct NamedSlot {
  TierId tier;
  State name;
};

/// A solved tier or a share of one, as those who depend on it see it.
struct TierData {
  /// Both start at the first of the slots.
  const std::uint8_t* cells = nullptr;
  const std::uint8_t* notes = nullptr;
  SlotRange slots{};
};

/// One tier to solve. Its cells and notes start as zeros, aligned to 64 bytes.
struct TierWork {
  TierId tier;
  /// Those that the cells and the notes are for.
  SlotRange slots;
  std::span<std::uint8_t> cells;
  /// What the tier works out for its parents' sake. It is dropped once they are solved.
  std::span<std::uint8_t> notes;
  /// By tier. Only this tier's children may be read.
  std::span<const TierData> solved;
  const Budget& budget;
  /// With several ranks the tier is spread, and each has only its share of it and of its children.
  Cluster& cluster = alone();
};

/// Every method may be called from several threads at once.
class Space {
 public:
  virtual ~Space() = default;

  virtual Storage storage() const = 0;
  virtual Scope scope() const = 0;
  virtual CellFormat cell_format() const = 0;
  /// Changes whenever a slot's meaning does.
  virtual int encoding_version() const = 0;

  virtual TierId tier_count() const = 0;
  virtual std::uint64_t tier_size(TierId tier) const = 0;
  /// The tiers that solving this one reads, each with a lower number. A move that leaves the tier
  /// leads to one of them or, only where the game has its own solver, to one of their descendants.
  virtual std::vector<TierId> children(TierId tier) const = 0;
  /// Memory that the numbering itself holds.
  virtual std::uint64_t own_bytes() const = 0;
  /// In hashed storage, the game's stage of the tier's positions.
  virtual int stage(TierId tier) const = 0;
  virtual Shares shares(TierId tier, int ranks) const = 0;

  /// Nothing for a position outside this space.
  virtual std::optional<Slot> locate(const State& state) const = 0;
  /// A position that is stored there. Nothing for an unused slot, whose cell is 0.
  virtual std::optional<State> position_at(Slot slot) const = 0;

  /// Replaces `next` with the slots that the moves lead to. Returns the outcome of a finished
  /// game, no outcome for an unused slot, and otherwise nothing.
  virtual std::optional<Outcome> expand(Slot slot, std::vector<Slot>& next) const = 0;
  virtual bool has_unmoves() const = 0;
  /// Replaces `earlier` with the slots that have a move to this one, some perhaps twice.
  virtual void unexpand(Slot slot, std::vector<Slot>& earlier) const = 0;

  /// As `expand`, for a spread tier. The rank that holds a slot can turn its name into its index.
  virtual std::optional<Outcome> expand_to_names(Slot slot, std::vector<NamedSlot>& next) const = 0;
  virtual std::uint64_t index_of(const NamedSlot& slot) const = 0;
  /// A name's other words are zeros.
  virtual std::size_t name_words() const = 0;

  /// Whether the game has its own solver for the tier. The next four are only for such tiers.
  virtual bool solves(TierId tier) const = 0;
  /// For each slot.
  virtual int note_bytes(TierId tier) const = 0;
  /// Whether that solver can work on shares.
  virtual bool spreads(TierId tier) const = 0;
  /// Memory that solve_tier needs on each rank, beside the cells and the notes.
  virtual std::uint64_t scratch_bytes(TierId tier, int ranks) const = 0;
  virtual void solve_tier(const TierWork& work) const = 0;

  /// `cells` starts at the first of the slots.
  virtual Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const = 0;
};

}  // namespace solve
