// Fourmi's dense ranking. Seen from the side, a position is:
//
//         o          top:   levels 3 and up; its lowest level is the roof
//        o o
//       o o o . .    floor: level 2, on the sites, the cells whose supports are complete
//      o o o o o . o base:  the core, which supports the sites, and loose pieces
//
// A tier is a set of sites up to symmetry, which fixes the core. It has one layer for each number
// of loose pieces. A layer has a group for each roof, and a group has a cube for each top on that
// roof. A cube has one bit for each site that the roof does not need, set if a piece is there:
//
//   index = loose * layer_size + group_start[roof] + (top - first top on roof) * cube_size + bits
#pragma once

#include <algorithm>
#include <vector>

#include "games/fourmi/engines/tops.hpp"
#include "games/fourmi/loose.hpp"
#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retrograde/tier_solver.hpp"

namespace solve::fourmi {

/// The shape of one tier's layers, or of the part of them in which some sites are fixed.
struct Layout {
  /// The sites that may or may not have a piece.
  Cells sites = 0;
  /// The fixed sites that have a piece.
  Cells pinned = 0;
  /// The cells of level 3 that the fullest floor supports.
  Cells roof_sites = 0;
  bool core_is_empty = false;
  /// By roof, packed to the bits of roof_sites. The last entry is the layer's size.
  std::vector<std::uint32_t> group_starts;

  std::uint32_t layer_size() const { return group_starts.back(); }
  template <CpuPath Path = CpuPath::plain>
  std::uint32_t group_start(Cells roof) const {
    return group_starts[extract_bits<Path>(roof, roof_sites)];
  }
  template <CpuPath Path = CpuPath::plain>
  std::uint32_t group_size(Cells roof) const {
    const std::uint64_t group = extract_bits<Path>(roof, roof_sites);
    return group_starts[group + 1] - group_starts[group];
  }
};

class Ranking {
 public:
  static constexpr int encoding_version = 1;

  /// A tier that loses one core piece.
  struct Child {
    TierId tier;
    /// The sites that remain, as the parent sees them, and the symmetry to the child's view.
    Cells sites;
    int symmetry;
    /// Core pieces that become loose.
    int loosened;
  };

  static SizeEstimate estimate(const Readings& readings);
  Ranking(const Readings& readings, const Budget& budget);

  Scope scope() const { return Scope::all; }
  CellFormat cell_format() const {
    return readings_.empty_board == Value::win ? CellFormat::even_wins : CellFormat::odd_wins;
  }
  std::uint64_t own_bytes() const;
  TierId tier_count() const { return static_cast<TierId>(sites_.size()); }
  std::uint64_t tier_size(TierId tier) const {
    return layer_count(tier) * layout(tier).layer_size();
  }
  std::vector<TierId> children(TierId tier) const;
  Slot locate(Uint128 filled) const;
  Uint128 position_at(Slot slot) const;
  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const;

  static bool solves(TierId /*tier*/) { return true; }
  int note_bytes(TierId /*tier*/) const { return hand_planes(); }
  std::uint64_t scratch_bytes(TierId tier) const;
  std::uint64_t share_start(Slot slot) const;
  std::uint64_t spread_scratch_bytes(TierId tier, int ranks) const;
  void solve_tier(const TierWork& work) const;

  const Readings& readings() const { return readings_; }
  /// One plane for each number of lifted pieces after which a turn can still go on. See part.hpp.
  int hand_planes() const { return std::max(std::min(readings_.take, floor_.first_cell()) - 1, 1); }
  const Level& floor() const { return floor_; }
  const Level& roof() const { return roof_; }
  const Tops& tops() const { return tops_; }
  const TopMoves& top_moves() const;
  const Layout& layout(TierId tier) const;
  /// The layout of the positions in which, among the `fixed` sites, exactly the `pinned` ones are
  /// filled.
  Layout part_layout(TierId tier, Cells fixed, Cells pinned) const;
  std::uint64_t layer_count(TierId tier) const { return loose(tier).placements.size(); }
  std::vector<Child> after_core_moves(TierId tier) const;

 private:
  struct BaseView {
    const Layout* layout;
    std::uint64_t layer_start;
    TierId tier;
    int symmetry;
    int site_count;
  };
  struct TopView {
    Cells roof;
    Cells under;
    /// Among the tops on its roof.
    TopId place;
    int under_count;
  };

  BaseView view_of_base(Cells base) const;
  TopView view_of_top(std::uint64_t board) const;
  /// The tier of these sites, and the first symmetry that maps them to the tier's own.
  std::pair<TierId, int> tier_of(Cells sites) const;
  const LoosePieces& loose(TierId tier) const;

  const Readings& readings_;
  std::uint64_t serial_;
  bool has_bmi2_;
  Level floor_;
  Level roof_;
  Tops tops_;
  /// By tier, rising. Losing a site lowers the number, so children come first.
  std::vector<std::uint32_t> sites_;
  /// Probing a saved table needs only a few tiers' layouts.
  std::vector<Lazy<Layout>> layouts_;
  std::vector<Lazy<LoosePieces>> loose_;
  Lazy<TopMoves> top_moves_;
};

}  // namespace solve::fourmi
