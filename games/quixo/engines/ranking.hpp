// Numbers Quixo's positions in one tier, without their colours.
//
// There is a run of slots for each set of the mover's cubes up to symmetry. Within the run, a
// slot's number has one bit for each other cell, set where the opponent has a cube. Neighbouring
// slots then tend to have equal outcomes, so that a saved table is small. Where the mover's set is
// its own image, a class takes the least of its slots and leaves the others unused.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/quixo/engines/boards.hpp"
#include "games/quixo/quixo.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retrograde/tier_solver.hpp"

namespace solve::quixo {

class Ranking {
 public:
  static constexpr int encoding_version = 1;

  explicit Ranking(const Quixo& game);

  static Scope scope() { return Scope::reachable; }
  static CellFormat cell_format() { return CellFormat::wide; }
  std::uint64_t own_bytes() const { return runs_.size() * sizeof(Run); }
  static TierId tier_count() { return 1; }
  std::uint64_t tier_size(TierId /*tier*/) const { return slots_; }
  static std::vector<TierId> children(TierId /*tier*/) { return {}; }

  Slot locate(const Position& position) const;
  std::optional<Position> position_at(Slot slot) const;
  /// Works out which positions can be reached, since the slots cover all.
  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const;

  static bool solves(TierId /*tier*/) { return true; }
  static int note_bytes(TierId /*tier*/) { return 0; }
  std::uint64_t scratch_bytes(TierId tier) const { return spread_scratch_bytes(tier, 1); }
  std::uint64_t share_start(Slot slot) const { return run_at(slot.index).first; }
  std::uint64_t spread_scratch_bytes(TierId tier, int ranks) const;
  void solve_tier(const TierWork& work) const;

 private:
  struct Run {
    std::uint32_t first;
    Cells mover;
    // The symmetries other than the identity that leave `mover` in place, one bit each.
    std::uint16_t fixing;
  };

  const Run& run_at(std::uint64_t index) const;
  // The runs that overlap the slots.
  std::span<const Run> runs_of(SlotRange slots) const;
  // How many positions with one side to move a slot stands for: 0 if it is unused.
  int class_size(const Run& run, Cells opponent) const;
  // Calls visit(slot, opponent, class size) for each used slot of the run.
  template <class Visit>
  void each_slot(const Run& run, const Visit& visit) const;

  const Quixo& game_;
  std::vector<Run> runs_;
  std::uint32_t slots_ = 0;
  // By turn: the boards that play can reach.
  Lazy<std::array<BoardSet, 2>> reached_;
};

}  // namespace solve::quixo
