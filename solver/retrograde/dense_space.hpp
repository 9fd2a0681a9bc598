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
  Counts count(TierId tier, const std::uint8_t* cells) const override {
    return ranking_.count(tier, cells);
  }

  bool solves(TierId tier) const override {
    if constexpr (SolvesTiers<Ranks>) return ranking_.solves(tier);
    return false;
  }
  std::uint64_t notes_bytes(TierId tier) const override {
    if constexpr (SolvesTiers<Ranks>) return ranking_.notes_bytes(tier);
    return 0;
  }
  std::uint64_t scratch_bytes(TierId tier) const override {
    if constexpr (SolvesTiers<Ranks>) return ranking_.scratch_bytes(tier);
    return 0;
  }
  bool shares(TierId tier) const override {
    if constexpr (SharesTiers<Ranks>) return ranking_.shares(tier);
    return false;
  }
  void solve_tier(const TierWork& work) const override {
    if constexpr (SolvesTiers<Ranks>) ranking_.solve_tier(work);
  }

 private:
  Ranks ranking_;
};

}  // namespace solve
