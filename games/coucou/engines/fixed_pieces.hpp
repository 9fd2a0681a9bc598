// Finds the pieces of a Coucou position that can never move again, whatever the players do.
#pragma once

#include "games/coucou/mechanics.hpp"

namespace solve::coucou {

/// Stands for a reserve that cannot run out. It is more than a side may own.
inline constexpr std::uint16_t plenty = 255;

template <class Bits>
class FixedPieces {
 public:
  FixedPieces(const pyramid::Pyramid& pyramid, const Readings& readings)
      : mechanics_(pyramid, readings), top_(bit<Bits>(pyramid.cell_count() - 1)) {}

  const Mechanics<Bits>& mechanics() const { return mechanics_; }

  /// Whether the owner of `pieces` can never do anything but place, so long as the other side only
  /// places. The test assumes that each empty cell will be filled as that owner would wish.
  bool can_only_place(Bits pieces, Bits others, Bits served) const {
    const Bits empty = boards().all() & ~(pieces | others);
    const Bits free = boards().free(pieces | others);
    if ((mechanics_.raised_from(empty) & (empty | (free & pieces))) != 0) return false;
    if (nests(pieces & ~served, empty) != 0) return false;
    for (const int victim : EachBit((empty | (free & others)) & mechanics_.flanked())) {
      if (can_be_flanked(victim, empty, others)) return false;
    }
    return true;
  }

  /// The position without the details that can no longer bear on play. A piece that will never
  /// leave its cell, nor join a nest, nor flank another, loses its colour: it is put in both sets.
  Stand<Bits> simplified(Stand<Bits> stand) const {
    const Bits own_fresh = stand.own & ~stand.served;
    const Bits enemy_fresh = stand.enemy & ~stand.served;
    // Start with all pieces fixed. Remove those that could be the first to leave, until none could.
    Bits fixed = stand.filled();
    Bits own_nests = 0;
    Bits enemy_nests = 0;
    for (;;) {
      const Bits loose = boards().all() & ~fixed;
      own_nests = nests(own_fresh, loose);
      enemy_nests = nests(enemy_fresh, loose);
      Bits leaving = mechanics_.raised_from(loose);
      if (readings().nest == NestRule::take_back) {
        // The nest under the top stands only when all else is filled. Its returned piece is one of
        // its own, and frees nothing that could then move.
        if ((own_nests & ~top_) != 0) leaving |= stand.own;
        if ((enemy_nests & ~top_) != 0) leaving |= stand.enemy;
      }
      const Bits free = boards().free(fixed);
      for (const int victim : EachBit(free & mechanics_.flanked() & ~leaving)) {
        const Bits friends = (stand.own & bit<Bits>(victim)) != 0 ? stand.own : stand.enemy;
        if (can_be_flanked(victim, loose, friends & fixed)) leaving |= bit<Bits>(victim);
      }
      if ((leaving & free) == 0) break;
      fixed &= ~(leaving & free);
    }

    const Bits loose = boards().all() & ~fixed;
    Bits flanking = 0;
    for (const int victim : EachBit(loose & mechanics_.flanked())) {
      for (const Bits flanks : mechanics_.cell(victim).flanks) {
        flanking |= (flanks & loose) != 0 ? flanks : 0;
      }
    }
    const Bits nestless = fixed & ~boards().supports(own_nests | enemy_nests);
    // A piece that keeps its colour only to flank gets a mark, so that its nests stay spoiled.
    if ((own_nests | enemy_nests) == 0) stand.served = 0;
    stand.served = (stand.served & loose) | (nestless & flanking);
    stand.own |= nestless & ~flanking;
    stand.enemy |= nestless & ~flanking;
    if (flanking == 0) {
      // With no captures, every piece that leaves a reserve for good fills a cell for good.
      const int empty = count_bits(boards().all() & ~stand.filled());
      if (stand.own_reserve >= empty) stand.own_reserve = plenty;
      if (stand.enemy_reserve >= empty) stand.enemy_reserve = plenty;
    }
    return stand;
  }

 private:
  const Readings& readings() const { return mechanics_.readings(); }
  const pyramid::Bitboards<Bits>& boards() const { return mechanics_.boards(); }

  /// The cells over the nests that a side could use, if only the `loose` cells can change.
  Bits nests(Bits fresh, Bits loose) const {
    if (readings().nest == NestRule::off) return 0;
    const Bits possible = mechanics_.cells_over(fresh | loose);
    // A cell that is filled for good has no support left to place.
    return readings().nest == NestRule::take_back ? possible & boards().covers(loose) : possible;
  }

  bool can_be_flanked(int victim, Bits loose, Bits friends) const {
    bool can = false;
    for (const Bits flanks : mechanics_.cell(victim).flanks) {
      can |= ((flanks & loose) != 0) & ((flanks & friends) == 0);
    }
    return can;
  }

  Mechanics<Bits> mechanics_;
  Bits top_;
};

}  // namespace solve::coucou
