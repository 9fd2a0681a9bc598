#pragma once

#include "solver/model/game_engines.hpp"
#include "solver/retrograde/expander.hpp"
#include "solver/retrograde/hashed/discovery.hpp"

namespace solve {

/// The positions that play reaches from some roots, a tier for each stage, the last stage first.
/// It needs only a game's required hooks. Where ranks make it together, each knows only the keys of
/// its own shares.
class HashedSpace final : public Space, private Expander {
 public:
  /// Throws TooManyKeys past the budget's memory.
  HashedSpace(const AnyGame& game, std::span<const State> roots, const Budget& budget,
              const DiscoveryOptions& options = {});

  /// Null for a dense space.
  static const HashedSpace* of(const Space& space) {
    return dynamic_cast<const HashedSpace*>(&space);
  }

  Storage storage() const override { return Storage::hashed; }
  Scope scope() const override { return Scope::reachable; }
  CellFormat cell_format() const override { return CellFormat::wide; }
  int encoding_version() const override { return game_.engines().position_version(); }
  TierId tier_count() const override { return static_cast<TierId>(tiers_.size()); }
  std::uint64_t tier_size(TierId tier) const override { return tiers_[tier].shares.slots(); }
  std::vector<TierId> children(TierId tier) const override;
  std::uint64_t own_bytes() const override;
  /// For another number of ranks than found the keys, it is only a forecast.
  Shares shares(TierId tier, int ranks) const override;
  std::optional<Slot> locate(const State& state) const override;
  std::optional<State> position_at(Slot slot) const override;
  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const override;
  const Expander& expander() const override { return *this; }

  int stage(TierId tier) const { return tiers_[tier].stage; }
  bool has_moves_inside(TierId tier) const { return tiers_[tier].has_moves_inside; }
  /// Of this rank's share.
  std::span<const Mark> marks(TierId tier) const { return tiers_[tier].keys.marks(); }
  State key_at(Slot slot) const;

  /// The two halves of `expand`, between which a move can go to the rank that holds its key.
  std::size_t key_words() const { return shape_.key_words; }
  void expand_to_keys(TierId tier, std::span<const std::uint64_t> indices, Expansion& out) const;
  TierId tier_of(Reached move) const;
  std::uint64_t index_of(TierId tier, const std::uint64_t* key) const;

  /// The memory that the tier's keys take while they are read, if they wait on disk. Otherwise 0.
  std::uint64_t spilled_bytes(TierId tier) const;
  /// Gives that memory back.
  void release(TierId tier) const;

 private:
  void expand(TierId tier, std::span<const std::uint64_t> indices, SlotMoves& moves) const override;
  std::optional<TierId> tier_of_stage(int stage) const;
  std::uint64_t first_index(TierId tier) const { return tiers_[tier].shares.of(rank_).first; }

  const AnyGame& game_;
  RecordShape shape_;
  int rank_;
  int ranks_;
  std::vector<DiscoveredStage> tiers_;
  std::unique_ptr<Spill> spill_;
};

}  // namespace solve
