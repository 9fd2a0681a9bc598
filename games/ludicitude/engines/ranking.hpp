// Numbers every position of Ludicitude, in two tiers.
//
//   tier 0, play     layout | node: barred block, seating | lane: opponent's tokens, mover's tokens
//   tier 1, set-up   layout | 0 Blue to move, 1 Yellow to move, 2... Blue's pawns are seated
//
// A layout stands for its images. In play the colours are dropped too, and only who moves counts.
// Without tokens a node has one lane, and the plain solver settles it.
#pragma once

#include <optional>
#include <vector>

#include "games/ludicitude/engines/layouts.hpp"
#include "games/ludicitude/ludicitude.hpp"
#include "solver/retrograde/lanes/lanes.hpp"
#include "solver/retrograde/shares.hpp"
#include "solver/retrograde/tier_solver.hpp"

namespace solve::ludicitude {

class Ranking {
 public:
  static constexpr int encoding_version = 1;
  static constexpr TierId play_tier = 0;
  static constexpr TierId setup_tier = 1;

  Ranking(const Ludicitude& game, const Budget& budget);

  static Scope scope() { return Scope::all; }
  static CellFormat cell_format() { return CellFormat::odd_wins; }
  std::uint64_t own_bytes() const { return (play_.size() + setup_.size()) * sizeof(Layout); }
  static TierId tier_count() { return 2; }
  std::uint64_t tier_size(TierId tier) const { return layouts(tier).size() * layout_slots(tier); }
  static std::vector<TierId> children(TierId tier);

  /// A position whose mover has already collected every token gets an unused slot: it is won at
  /// distance 0, which these cells cannot say, and no move leads to it.
  Slot locate(const Position& position) const;
  std::optional<Position> position_at(Slot slot) const;
  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const;

  bool solves(TierId tier) const { return tier == play_tier && game_.has_tokens(); }
  static int note_bytes(TierId /*tier*/) { return 0; }
  std::uint64_t scratch_bytes(TierId tier) const;
  std::uint64_t share_start(Slot slot) const {
    return slot.index - slot.index % layout_slots(slot.tier);
  }
  std::uint64_t spread_scratch_bytes(TierId tier, int ranks) const;
  void solve_tier(const TierWork& work) const;

 private:
  const LayoutList& layouts(TierId tier) const { return tier == play_tier ? play_ : setup_; }
  std::uint64_t layout_slots(TierId tier) const;
  std::optional<Position> setup_at(const Layout& layout, int offset) const;

  const Ludicitude& game_;
  Seatings seatings_;
  LayoutList play_;
  LayoutList setup_;
};

// lane_graph.cpp describes play in the terms of lanes.hpp: a group is a layout, and a state is one
// side's tokens.

/// For the layouts whose numbers are in `own`.
lanes::Graph lane_graph(const Ludicitude& game, const LayoutList& layouts, SlotRange own,
                        const Seatings& seatings, const Budget& budget);

/// An upper bound on the mean number of links from a layout, under any rules.
int links_per_layout(const Ludicitude& game);

/// About the most memory that the graph takes, for that many layouts.
double lane_graph_bytes(const Ludicitude& game, double layouts);

}  // namespace solve::ludicitude
