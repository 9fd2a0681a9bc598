// Coucou's rules on bitboards. coucou.hpp states them in words.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "games/coucou/position.hpp"
#include "games/pyramid/bitboard.hpp"
#include "solver/outcome.hpp"

namespace solve::coucou {

template <class Bits>
class Mechanics {
 public:
  /// What the rules need to know of one cell.
  struct Cell {
    Bits supports = 0;
    /// The cells from which a free piece may be raised to this one.
    Bits raised_from = 0;
    /// For each straight line through the cell, its two neighbours; 0 past the last line.
    std::array<Bits, 3> flanks{};
  };

  Mechanics(const pyramid::Pyramid& pyramid, const Readings& readings)
      : readings_(readings),
        boards_(pyramid),
        cells_(pyramid.cell_count()),
        top_(bit<Bits>(pyramid.cell_count() - 1)) {
    for (int index = 0; index < pyramid.cell_count(); ++index) {
      const auto [level, row, column] = pyramid.place(index);
      Cell& cell = cells_[index];
      cell.supports = static_cast<Bits>(pyramid.supports(index));
      // What lies under a cell, however far down, is a support or is covered.
      Bits under = cell.supports;
      for (int below = level - 1; below >= std::max(0, level - readings.raise_limit); --below) {
        cell.raised_from |= static_cast<Bits>(pyramid.level_cells(below)) & ~under;
        under = boards_.supports(under);
      }
      if (readings.capture == CaptureRule::off) continue;
      int lines = 0;
      for (const auto& [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}}) {
        if (down == right && pyramid.shape() == pyramid::Shape::square) continue;
        const int before = pyramid.cell_at({level, row - down, column - right});
        const int after = pyramid.cell_at({level, row + down, column + right});
        if (before < 0 || after < 0) continue;
        cell.flanks[lines++] = bit<Bits>(before) | bit<Bits>(after);
        flanked_ |= bit<Bits>(index);
      }
    }
    raised_from_ = {pyramid.cell_count(), [&](int index) { return cells_[index].raised_from; }};
  }

  const Readings& readings() const { return readings_; }
  const pyramid::Bitboards<Bits>& boards() const { return boards_; }
  const Cell& cell(int index) const { return cells_[index]; }
  /// The cells from which a free piece may be raised to one of these.
  Bits raised_from(Bits cells) const { return raised_from_(cells); }
  /// The cells on which a piece can be captured.
  Bits flanked() const { return flanked_; }
  bool is_topped(const Stand<Bits>& stand) const { return (stand.filled() & top_) != 0; }

  /// The cells above the base whose supports are all among `pieces`.
  Bits cells_over(Bits pieces) const { return boards_.supported(pieces) & ~boards_.base(); }

  std::optional<Value> result(const Stand<Bits>& stand) const {
    if (is_topped(stand)) return Value::loss;
    if (stand.own_reserve > 0) return std::nullopt;
    if (readings_.exhausted == ExhaustedRule::pass) {
      return stand.enemy_reserve == 0 ? std::optional(Value::draw) : std::nullopt;
    }
    bool can_move = false;
    moves(stand, [&](Move move) { can_move = move.kind != Move::Kind::pass; });
    return can_move ? std::nullopt : std::optional(Value::loss);
  }

  template <class Visit>
  void moves(const Stand<Bits>& stand, Visit visit) const {
    const Bits open = boards_.open(stand.filled());
    const Bits free = boards_.free(stand.filled());
    bool any = stand.own_reserve > 0;
    if (any) {
      for (const int to : EachBit(open)) visit(make(Move::Kind::place, to));
      captures(stand, open, free, visit);
      if (readings_.nest == NestRule::take_back) take_backs(stand, open, free, visit);
    }
    if (readings_.nest == NestRule::tempo) {
      for (const int nest : EachBit(cells_over(stand.own & ~stand.served))) {
        any = true;
        visit(make(Move::Kind::tempo, 0, 0, nest));
      }
    }
    for (const int to : EachBit(open & ~boards_.base())) {
      for (const int from : EachBit(cells_[to].raised_from & free & stand.own)) {
        any = true;
        visit(make(Move::Kind::raise, to, from));
      }
    }
    if (!any) visit(make(Move::Kind::pass, 0));
  }

  /// Whether the mover has a move that fills no cell, other than a pass.
  bool has_tempo(const Stand<Bits>& stand) const {
    const Bits open = boards_.open(stand.filled());
    const Bits free = boards_.free(stand.filled());
    if ((raised_from_(open) & free & stand.own) != 0) return true;
    bool any = readings_.nest == NestRule::tempo && cells_over(stand.own & ~stand.served) != 0;
    if (any || stand.own_reserve == 0) return any;
    const auto note = [&](Move /*move*/) { any = true; };
    captures(stand, open, free, note);
    if (readings_.nest == NestRule::take_back) take_backs(stand, open, free, note);
    return any;
  }

  Stand<Bits> play(Stand<Bits> stand, Move move) const {
    const Bits to = bit<Bits>(move.to);
    const Bits from = bit<Bits>(move.from);
    switch (move.kind) {
      case Move::Kind::capture:
        stand.enemy &= ~from;
        stand.served &= ~from;
        if (readings_.capture == CaptureRule::give_back) ++stand.enemy_reserve;
        [[fallthrough]];
      case Move::Kind::place:
        stand.own |= to;
        --stand.own_reserve;
        break;
      case Move::Kind::take_back:
        stand.own = (stand.own | to) & ~from;
        stand.served = (stand.served | cells_[move.nest].supports) & ~from;
        break;
      case Move::Kind::tempo:
        stand.served |= cells_[move.nest].supports;
        break;
      case Move::Kind::raise:
        stand.own ^= from | to;
        if ((stand.served & from) != 0) stand.served ^= from | to;
        break;
      case Move::Kind::pass:
        break;
    }
    return {stand.enemy, stand.own, stand.served, stand.enemy_reserve, stand.own_reserve};
  }

 private:
  static Move make(Move::Kind kind, int to, int from = 0, int nest = 0) {
    return {kind, static_cast<std::uint8_t>(to), static_cast<std::uint8_t>(from),
            static_cast<std::uint8_t>(nest)};
  }

  template <class Visit>
  void captures(const Stand<Bits>& stand, Bits open, Bits free, Visit& visit) const {
    for (const int victim : EachBit(stand.enemy & free & flanked_)) {
      for (const Bits flanks : cells_[victim].flanks) {
        if ((flanks & stand.own) == 0 || (flanks & open) == 0) continue;
        visit(make(Move::Kind::capture, lowest_bit(flanks & open), victim));
      }
    }
  }

  template <class Visit>
  void take_backs(const Stand<Bits>& stand, Bits open, Bits free, Visit& visit) const {
    for (const int nest : EachBit(cells_over((stand.own & ~stand.served) | open))) {
      const Bits missing = cells_[nest].supports & open;
      if (missing == 0 || (missing & (missing - 1)) != 0) continue;
      const int to = lowest_bit(missing);
      for (const int from : EachBit((stand.own & free & ~cells_[to].supports) | missing)) {
        visit(make(Move::Kind::take_back, to, from, nest));
      }
    }
  }

  Readings readings_;
  pyramid::Bitboards<Bits> boards_;
  std::vector<Cell> cells_;
  pyramid::CellMap<Bits> raised_from_;
  Bits top_;
  Bits flanked_ = 0;
};

}  // namespace solve::coucou
