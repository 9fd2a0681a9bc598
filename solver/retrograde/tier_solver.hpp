// What solving one tier is given, whether the plain solver does it or a game's own.
#pragma once

#include <span>

#include "solver/base/budget.hpp"
#include "solver/retrograde/exchange.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {

/// A solved tier or a share of one, as its parents see it.
struct TierData {
  /// Both start at the first of the slots.
  const std::uint8_t* cells = nullptr;
  const std::uint8_t* notes = nullptr;
  SlotRange slots{};
};

/// One tier to solve. Its cells and notes start as zeros, aligned to 64 bytes.
struct TierWork {
  TierId tier;
  /// The slots that the cells and the notes are for.
  SlotRange slots;
  std::span<std::uint8_t> cells;
  /// Extra data for each slot, which a game's own solver leaves for the tiers whose moves lead
  /// here. It is dropped once those are solved.
  std::span<std::uint8_t> notes;
  /// By tier. Only this tier's children may be read.
  std::span<const TierData> solved;
  const Budget& budget;
  /// With several ranks the tier is spread, and each has only its share of it and of its children.
  Exchange& exchange = alone();
};

/// A game's own way to solve tiers. It gives the cells that the plain solver gives.
class TunedSolver {
 public:
  /// For each slot.
  virtual int note_bytes(TierId tier) const = 0;
  /// Whether it can work on shares.
  virtual bool spreads() const = 0;
  /// Memory that it needs on each rank, beside the cells and the notes.
  virtual std::uint64_t scratch_bytes(TierId tier, int ranks) const = 0;
  virtual void solve(const TierWork& work) const = 0;

 protected:
  ~TunedSolver() = default;
};

}  // namespace solve
