// Sets of reserves. Captures bring one board back with many pairs of reserves, and a proof for one
// pair usually holds for most of the others. Each proof therefore carries the set that it covers.
//
// For a given number of empty cells, a pair is known by its `spare` pieces (both reserves less the
// empty cells) and its `lead` (the attacker's reserve less the defender's). Its bit is
//
//   (11 * spare + lead + 5) / 2,   for 0 <= spare <= 10 and -5 <= lead <= 5
//
// No two pairs share a bit, since spare + lead has the parity of the empty cells. A move changes
// every pair in the same way, so it is a shift. Pairs outside these ranges have no bit.
#pragma once

#include <array>
#include <cstdint>

namespace solve::coucou {

using ReserveSet = std::uint64_t;

/// The attacker wants to place the top. The defender is content with a draw.
enum class Role : std::uint8_t { defender, attacker };

constexpr Role other(Role side) { return side == Role::attacker ? Role::defender : Role::attacker; }

/// What a move does to the mover's reserve and to the empty cells.
enum class MoveCost : std::uint8_t {
  /// One piece, and it fills a cell.
  placement,
  /// One piece, and it fills none.
  capture,
  nothing
};

class ReserveSets {
 public:
  static constexpr int most_spare = 10;
  static constexpr int most_lead = 5;
  static constexpr int most_cells = 30;
  /// The most pieces that at_least can be asked for.
  static constexpr int most_asked = 3;

  constexpr ReserveSets() {
    for (int empty = 0; empty <= most_cells; ++empty) {
      for (int spare = 0; spare <= most_spare; ++spare) {
        for (int lead = -most_lead; lead <= most_lead; ++lead) {
          if ((spare + empty + lead) % 2 == 0) add(empty, spare, lead);
        }
      }
    }
  }

  /// The set of just this pair, which is empty if it has no bit.
  static constexpr ReserveSet only(int attacker, int defender, int empty) {
    const int spare = attacker + defender - empty;
    const int lead = attacker - defender;
    const bool has_bit = spare >= 0 && spare <= most_spare && lead * lead <= most_lead * most_lead;
    return has_bit ? bit_of(spare, lead) : 0;
  }

  constexpr ReserveSet at_least(int pieces, Role side, int empty) const {
    return by_empty_[empty].at_least[static_cast<int>(side)][pieces];
  }
  constexpr ReserveSet all(int empty) const { return by_empty_[empty].all; }
  /// The pairs in which the opponent of `side` has no piece left, and so can neither place the top
  /// nor stop `side` from placing it.
  constexpr ReserveSet sure_for(Role side, int empty) const {
    return all(empty) & ~at_least(1, other(side), empty);
  }

  /// The pairs from which a move leads to the pairs of `after`, where `winner` reaches their aim. A
  /// capture with no piece to spare leaves too few for the pyramid, and so succeeds for the
  /// defender.
  constexpr ReserveSet before(ReserveSet after, Role winner, MoveCost cost, Role mover,
                              int empty) const {
    if (cost == MoveCost::nothing) return after;
    const Sets& sets = by_empty_[empty];
    const ReserveSet has_bit_after = sets.can_spend[static_cast<int>(mover)];
    if (cost == MoveCost::placement) {
      return has_bit_after &
             (mover == Role::attacker ? after << empty % 2 : after >> (1 - empty % 2));
    }
    return (has_bit_after & after << (mover == Role::attacker ? 6 : 5)) |
           (winner == Role::defender ? sets.none_spare : 0);
  }

 private:
  struct Sets {
    ReserveSet all = 0;
    ReserveSet none_spare = 0;
    /// By side: the lead is still in range after that side has spent a piece.
    std::array<ReserveSet, 2> can_spend{};
    std::array<std::array<ReserveSet, most_asked + 1>, 2> at_least{};
  };

  static constexpr ReserveSet bit_of(int spare, int lead) {
    return ReserveSet{1} << ((2 * most_lead + 1) * spare + lead + most_lead) / 2;
  }

  constexpr void add(int empty, int spare, int lead) {
    const ReserveSet own = bit_of(spare, lead);
    const std::array reserves = {(spare + empty - lead) / 2, (spare + empty + lead) / 2};
    const std::array has_room = {lead != most_lead, lead != -most_lead};
    Sets& sets = by_empty_[empty];
    sets.all |= own;
    if (spare == 0) sets.none_spare |= own;
    for (int side = 0; side < 2; ++side) {
      if (has_room[side]) sets.can_spend[side] |= own;
      for (int pieces = 0; pieces <= most_asked && pieces <= reserves[side]; ++pieces) {
        sets.at_least[side][pieces] |= own;
      }
    }
  }

  std::array<Sets, most_cells + 1> by_empty_{};
};

inline constexpr ReserveSets reserve_sets;

}  // namespace solve::coucou
