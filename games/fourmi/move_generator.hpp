#pragma once

#include <vector>

#include "games/pyramid/bitboard.hpp"

namespace solve::fourmi {

/// A move is the set of cells that change: the pieces taken, or a raise's two cells.
template <class Bits>
class MoveGenerator {
 public:
  MoveGenerator(const pyramid::Pyramid& pyramid, int take, int raise)
      : boards_(pyramid), take_(take) {
    for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
      const int level = pyramid.place(cell).level;
      const Uint128 within_reach = low_bits<Uint128>(pyramid.first_cell(level + 1 + raise)) -
                                   low_bits<Uint128>(pyramid.first_cell(level + 1));
      same_level_.push_back(static_cast<Bits>(pyramid.level_cells(level)));
      raise_targets_.push_back(static_cast<Bits>(within_reach & ~pyramid.covers(cell)));
    }
  }

  const pyramid::Bitboards<Bits>& boards() const { return boards_; }

  template <class Visit>
  void moves(Bits filled, Visit&& visit) const {
    const Bits open = boards_.open(filled);
    for (Bits rest = boards_.free(filled); rest != 0;) {
      const int cell = lowest_bit(rest);
      rest &= rest - 1;
      visit(bit<Bits>(cell));
      if (take_ > 1) take_more(bit<Bits>(cell), rest & same_level_[cell], take_ - 1, visit);
      for (const int target : EachBit<Bits>(open & raise_targets_[cell])) {
        visit(bit<Bits>(cell) | bit<Bits>(target));
      }
    }
  }

 private:
  template <class Visit>
  static void take_more(Bits taken, Bits others, int more, Visit& visit) {
    while (others != 0) {
      const Bits larger = taken | (others & -others);
      others &= others - 1;
      visit(larger);
      if (more > 1) take_more(larger, others, more - 1, visit);
    }
  }

  pyramid::Bitboards<Bits> boards_;
  int take_;
  std::vector<Bits> same_level_;
  std::vector<Bits> raise_targets_;
};

}  // namespace solve::fourmi
