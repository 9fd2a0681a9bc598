// A numbering of a game's positions, in tiers. Following moves between the numbers is the job of
// expander.hpp, and solving a tier that of tier_solver.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/model/state.hpp"
#include "solver/model/storage.hpp"
#include "solver/retrograde/cells.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve {

class Expander;
class TunedSolver;

using TierId = std::uint32_t;

/// Where a position's outcome is stored. Several positions may share one.
struct Slot {
  TierId tier = 0;
  std::uint64_t index = 0;

  friend auto operator<=>(const Slot&, const Slot&) = default;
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
  /// leads to a child or, only where the tier has a tuned solver, to a child's descendant.
  virtual std::vector<TierId> children(TierId tier) const = 0;
  /// Memory that the numbering itself holds.
  virtual std::uint64_t own_bytes() const = 0;
  virtual Shares shares(TierId tier, int ranks) const = 0;

  /// Nothing for a position outside this space.
  virtual std::optional<Slot> locate(const State& state) const = 0;
  /// A position that is stored there. Nothing for an unused slot, whose cell is 0.
  virtual std::optional<State> position_at(Slot slot) const = 0;
  /// `cells` starts at the first of the slots.
  virtual Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const = 0;

  virtual const Expander& expander() const = 0;
  /// Null unless the game has its own solver for the tier.
  virtual const TunedSolver* tuned_solver(TierId /*tier*/) const { return nullptr; }
};

}  // namespace solve
