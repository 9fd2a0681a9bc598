#pragma once

#include "solver/base/buffer.hpp"
#include "solver/cluster/cluster.hpp"
#include "solver/model/any_game.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/store/piece.hpp"

namespace solve {

/// What every rank knows of a solve that is being saved.
struct SaveContext {
  const AnyGame& game;
  const Space& space;
  const Plan& plan;
  Packing packing;
};

/// A tier in memory, or a rank's share of one, and its way to and from pieces.
class HeldTier {
 public:
  /// The cells and notes start as zeros.
  HeldTier(const SaveContext& context, TierId id, SlotRange slots);

  SlotRange slots() const { return slots_; }
  std::span<std::uint8_t> cells() const { return cells_.bytes(); }
  std::span<std::uint8_t> notes() const { return notes_.bytes(); }
  TierData view(SlotRange slots) const;

  /// The numbers of the pieces that have any of these slots.
  SlotRange pieces_touched() const;
  /// Copies in those slots of the piece that belong here.
  void unpack(const Piece& piece) const;

  /// The numbers of the pieces that start among these slots. The last may end in later shares.
  SlotRange pieces_started() const;
  /// Every rank that has a share calls it, to get what its last piece lacks.
  void complete_last_piece(Cluster& cluster);
  std::string pack(std::uint32_t piece, Compressor& compressor) const;

 private:
  /// Slots that own their bytes.
  struct Copy {
    void append(const SlotContents& more);

    Counts counts;
    std::vector<std::uint8_t> cells;
    std::vector<std::uint8_t> keys;
    std::vector<std::uint8_t> notes;
  };

  /// In hashed storage, the slots' keys are copied into `keys`.
  SlotContents contents(SlotRange slots, std::vector<std::uint8_t>& keys) const;

  const SaveContext& context_;
  TierId id_;
  const PlannedTier& tier_;
  SlotRange slots_;
  Buffer cells_;
  Buffer notes_;
  /// The end of the last piece, from other ranks.
  Copy tail_;
};

}  // namespace solve
