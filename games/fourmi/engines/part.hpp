// Solves positions of one tier without listing their moves.
//
// Every move first lifts a free piece, then either stops, lifts more pieces of that level, or sets
// the first one down higher up. The best way to finish depends only on the position after the lift
// and on the level, so it is stored once, as that position's "hand". A position then needs one
// look-up for each free piece, in place of one for each set of pieces and each raise.
//
// Where a turn may take three pieces or more, hands come in planes. Plane p is the best way to
// finish once p + 1 pieces are lifted: stop, or lift another and go on by plane p + 1 of that
// position. Only plane 0 allows a raise, and the last plane goes on by the cells.
//
// Lifting a core piece leads to a child tier, so the hands of base pieces are kept for the parent
// tiers, as the tier's notes. A hand holds a "worth": the complement of a successor's cell, so that
// more is better for the mover and 0 is neutral.
#pragma once

#include <span>

#include "games/fourmi/engines/ranking.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/cpu.hpp"

namespace solve::fourmi {

/// The positions of a tier that a layout covers: all of them, or those with some sites fixed.
/// Call lift_core_pieces, then solve_layer and finish_layer for each layer in turn.
class Part {
 public:
  using Byte = std::uint8_t;

  /// A child tier, and the solved data of some whole groups of its slots.
  struct Source {
    Ranking::Child child;
    TierData data;
  };
  /// One layer's arrays. Until a cell is solved, it holds the best worth found so far. The planes
  /// of base hands are as far apart as the part is large, and those of floor hands as a layer is.
  struct Layer {
    Byte* cells;
    Byte* base_hands;
    Byte* floor_hands;
  };

  /// The cells and the base hands start as zeros. The hands are in planes, and a child's notes have
  /// the same bytes slot by slot.
  Part(const Ranking& ranking, const Layout& layout, std::span<Byte> cells,
       std::span<Byte> base_hands, const Budget& budget);

  Layer layer(std::uint64_t loose) const;

  /// May be called several times. Together, the calls' sources must cover every slot of each child.
  void lift_core_pieces(std::span<const Source> sources) const;
  /// Call before solve_layer, with the same layer of each part that has one pinned piece less.
  void update_from_emptier(std::uint64_t loose, const Layout& other, const Byte* cells,
                           const Byte* floor_hands) const;
  void solve_layer(std::uint64_t loose) const;
  /// Call before finish_layer, with the same layer of each part that has one pinned piece more.
  void update_from_fuller(std::uint64_t loose, const Layout& other, const Byte* cells) const;
  void finish_layer(std::uint64_t loose) const;

 private:
  Cells cube_sites(Cells sites, Cells roof) const { return sites & ~ranking_.roof().under(roof); }
  template <class Body>
  void for_each_group(const Layout& layout, Body body) const;
  template <CpuPath Path>
  void lift_into_group(Cells roof, const Source& source) const;
  template <CpuPath Path, bool ManyPlanes>
  void solve_floors(const Layer& layer, std::uint64_t begin, std::uint64_t end) const;
  template <CpuPath Path>
  void finish_group(std::uint64_t loose, Cells roof) const;

  const Ranking& ranking_;
  const Tops& tops_;
  const TopMoves& top_moves_;
  const Layout& layout_;
  std::span<Byte> cells_;
  std::span<Byte> base_hands_;
  Buffer floor_hands_;
  const Budget& budget_;
  std::uint64_t layers_;
  int planes_;
  /// All ones if a second piece may be taken.
  Byte second_take_;
  bool threaded_;
};

/// In spread.cpp. Solves a tier that is spread over ranks. Every rank of the work's exchange calls
/// it.
void solve_share(const Ranking& ranking, const TierWork& work);

}  // namespace solve::fourmi
