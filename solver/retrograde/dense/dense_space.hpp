#pragma once

#include "solver/retrograde/game_space.hpp"

namespace solve {

/// The positions as the game's own ranking numbers them.
template <HasRanking G>
class DenseSpace final : public GameSpace<G, DenseSpace<G>> {
  using Position = PositionOf<G>;
  using Ranks = decltype(std::declval<const G&>().ranking(std::declval<const Budget&>()));

 public:
  DenseSpace(const G& game, const Budget& budget)
      : GameSpace<G, DenseSpace>(game), ranking_(game.ranking(budget)) {}

  std::optional<Slot> find(const Position& position) const { return ranking_.locate(position); }
  std::optional<Position> stored(Slot slot) const { return ranking_.position_at(slot); }

  Storage storage() const override { return Storage::dense; }
  Scope scope() const override { return ranking_.scope(); }
  CellFormat cell_format() const override { return ranking_.cell_format(); }
  int encoding_version() const override { return Ranks::encoding_version; }
  TierId tier_count() const override { return ranking_.tier_count(); }
  std::uint64_t tier_size(TierId tier) const override { return ranking_.tier_size(tier); }
  std::vector<TierId> children(TierId tier) const override { return ranking_.children(tier); }
  std::uint64_t own_bytes() const override { return ranking_.own_bytes(); }
  int stage(TierId /*tier*/) const override { return 0; }
  Shares shares(TierId tier, int ranks) const override {
    return Shares(tier_size(tier), ranks, [&](std::uint64_t index) {
      if constexpr (SpreadsTiers<Ranks>) return ranking_.share_start({tier, index});
      return index;
    });
  }
  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const override {
    return ranking_.count(tier, slots, cells);
  }

  std::optional<Outcome> expand_to_names(Slot slot, std::vector<NamedSlot>& next) const override {
    thread_local std::vector<Slot> slots;
    const std::optional<Outcome> ending = this->expand(slot, slots);
    next.clear();
    for (const Slot each : slots) next.push_back({each.tier, State::of(each.index)});
    return ending;
  }
  std::uint64_t index_of(const NamedSlot& slot) const override { return slot.name.words[0]; }
  std::size_t name_words() const override { return 1; }

  bool solves(TierId tier) const override {
    if constexpr (SolvesTiers<Ranks>) return ranking_.solves(tier);
    return false;
  }
  int note_bytes(TierId tier) const override {
    if constexpr (SolvesTiers<Ranks>) return ranking_.note_bytes(tier);
    return 0;
  }
  bool spreads(TierId /*tier*/) const override { return SpreadsTiers<Ranks>; }
  std::uint64_t scratch_bytes(TierId tier, int ranks) const override {
    if constexpr (SpreadsTiers<Ranks>) {
      if (ranks > 1) return ranking_.spread_scratch_bytes(tier, ranks);
    }
    if constexpr (SolvesTiers<Ranks>) return ranking_.scratch_bytes(tier);
    return 0;
  }
  void solve_tier(const TierWork& work) const override {
    if constexpr (SolvesTiers<Ranks>) ranking_.solve_tier(work);
  }

 private:
  Ranks ranking_;
};

}  // namespace solve
