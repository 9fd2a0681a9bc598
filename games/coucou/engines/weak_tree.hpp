// Coucou as the weak solver sees it. The variants of a board are its pairs of reserves.
#pragma once

#include <optional>

#include "games/coucou/coucou.hpp"
#include "games/coucou/engines/fixed_pieces.hpp"
#include "games/coucou/engines/reserve_sets.hpp"
#include "games/coucou/images.hpp"
#include "solver/search/tree.hpp"
#include "solver/search/weak/tree.hpp"

namespace solve::coucou {

class Endgame;

class WeakTree {
 public:
  using Bits = std::uint32_t;
  using Key = search::WeakKey<1, std::uint32_t, ReserveSet>;
  using Result = search::WeakResult<ReserveSet>;
  using Endgame = coucou::Endgame;

  struct Node {
    Stand<Bits> stand;
    std::uint8_t empty;
    Role mover;
    /// Of the move that led here.
    MoveCost cost;

    int reserve(Role side) const { return side == mover ? stand.own_reserve : stand.enemy_reserve; }
    int spare() const { return stand.own_reserve + stand.enemy_reserve - empty; }
  };

  static constexpr search::WeakTuning tuning{
      .width = 64, .self_play_share = 0.1, .expects_draw = true};

  /// The tree needs --capture remove and --exhausted pass, under which no reserve ever grows.
  static bool suits(const Coucou& game) {
    return game.pyramid().cell_count() <= ReserveSets::most_cells &&
           game.readings().capture == CaptureRule::remove &&
           game.readings().exhausted == ExhaustedRule::pass;
  }

  explicit WeakTree(const Coucou& game)
      : fixed_pieces_(game.pyramid(), game.readings()),
        images_(game.pyramid()),
        cells_(game.pyramid().cell_count()) {}

  const Mechanics<Bits>& mechanics() const { return fixed_pieces_.mechanics(); }

  Node root(const State& state, bool needs_win) const {
    const Stand<Bits> stand = state.as<Position>().stand<Bits>();
    return {stand, static_cast<std::uint8_t>(cells_ - count_bits(stand.filled())),
            needs_win ? Role::attacker : Role::defender, MoveCost::nothing};
  }
  bool needs_win(const Node& node) const { return node.mover == Role::attacker; }
  bool keeps_turn(const Node& /*node*/) const { return false; }

  std::optional<Result> static_result(const Node& node) const {
    const int empty = node.empty;
    if (empty == 0) return Result{false, reserve_sets.all(0)};
    if (node.spare() < 0) return Result{node.mover == Role::defender, 0};
    for (const Role side : {node.mover, other(node.mover)}) {
      if (node.reserve(other(side)) == 0) {
        return Result{side == node.mover, reserve_sets.sure_for(side, empty)};
      }
    }
    if (empty > few_cells) return std::nullopt;
    // The side that the parity favours just places, unless the other could gain a tempo.
    const bool is_odd = empty % 2 != 0;
    const Role favoured = is_odd ? node.mover : other(node.mover);
    const int needed = (empty + 1) / 2;
    const Stand<Bits>& stand = node.stand;
    const bool is_locked =
        empty == 1 || (is_odd ? fixed_pieces_.can_only_place(stand.enemy, stand.own, stand.served)
                              : fixed_pieces_.can_only_place(stand.own, stand.enemy, stand.served));
    if (!is_locked || node.reserve(favoured) < needed) return std::nullopt;
    return Result{is_odd, reserve_sets.at_least(needed, favoured, empty)};
  }

  /// The word holds 30 bits for each side's pieces and the first 4 for the pieces that have served.
  /// The tag holds the other 26, and then the mover's role.
  Key key(const Node& node) const {
    const Stand<Bits> stand =
        node.empty <= mostly_fixed ? fixed_pieces_.simplified(node.stand) : node.stand;
    const auto [own, enemy, served] = images_.chosen({stand.own, stand.enemy, stand.served});
    ReserveSet pair =
        ReserveSets::only(node.reserve(Role::attacker), node.reserve(Role::defender), node.empty);
    if (pair == 0) pair = Key::numbered | node.stand.own_reserve << 8 | node.stand.enemy_reserve;
    return {{std::uint64_t{served} << 60 | std::uint64_t{enemy} << 30 | own},
            static_cast<std::uint32_t>(node.mover) << 26 | served >> 4,
            pair};
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    bool done = false;
    mechanics().moves(node.stand, [&](Move move) {
      const bool places = move.kind == Move::Kind::place;
      done = done || visit(Node{mechanics().play(node.stand, move),
                                static_cast<std::uint8_t>(node.empty - places), other(node.mover),
                                places                             ? MoveCost::placement
                                : move.kind == Move::Kind::capture ? MoveCost::capture
                                                                   : MoveCost::nothing});
    });
  }

  ReserveSet variants_before(const Node& node, const Node& child, Result result) const {
    return reserve_sets.before(result.variants, winner(child, result), child.cost, node.mover,
                               node.empty);
  }

  /// With an empty reserve the moves are other ones, but then the winner is known.
  Result corrected(const Node& node, Result result) const {
    const Role side = winner(node, result);
    return {result.succeeds, (result.variants & ~reserve_sets.sure_for(other(side), node.empty)) |
                                 reserve_sets.sure_for(side, node.empty)};
  }

  search::Features<5, ReserveSets::most_cells + 1> features(const Node& node) const {
    const Stand<Bits>& stand = node.stand;
    const Bits free = mechanics().boards().free(stand.filled());
    const Bits open = mechanics().boards().open(stand.filled());
    const Bits raisable = mechanics().raised_from(open) & free;
    const auto nests = [&](Bits pieces) {
      if (mechanics().readings().nest == NestRule::off) return Bits{0};
      return mechanics().cells_over(open | (pieces & ~stand.served));
    };
    const auto victims = [&](Bits pieces, Bits captors) {
      Bits cells = 0;
      for (const int victim : EachBit(pieces & free & mechanics().flanked())) {
        for (const Bits flanks : mechanics().cell(victim).flanks) {
          cells |= Bits{(flanks & captors) != 0 && (flanks & open) != 0} << victim;
        }
      }
      return cells;
    };
    const auto one_of = [](int value, int count) { return 1U << std::clamp(value, 0, count - 1); };
    const Bits counts = one_of(node.spare(), 8) << 24 |
                        one_of(stand.enemy_reserve - node.empty / 2 + 2, 8) << 16 |
                        one_of(stand.own_reserve - node.empty / 2 + 2, 8) << 8 |
                        one_of(count_bits(raisable & stand.enemy), 4) << 4 |
                        one_of(count_bits(raisable & stand.own), 4);
    const auto pair = [](Bits low, Bits high) { return std::uint64_t{high} << 32 | low; };
    return {{pair(stand.own & ~stand.served, stand.enemy & ~stand.served),
             pair(stand.own & free, stand.enemy & free), pair(open | (stand.served & free), counts),
             pair(nests(stand.own), nests(stand.enemy)),
             pair(victims(stand.enemy, stand.own), victims(stand.own, stand.enemy))},
            node.empty};
  }

 private:
  /// With more empty cells than these, each test costs more than it saves.
  static constexpr int few_cells = 4;
  static constexpr int mostly_fixed = 10;
  static_assert((few_cells + 1) / 2 <= ReserveSets::most_asked);

  static Role winner(const Node& node, Result result) {
    return result.succeeds ? node.mover : other(node.mover);
  }

  FixedPieces<Bits> fixed_pieces_;
  Images<Bits> images_;
  int cells_;
};

}  // namespace solve::coucou
