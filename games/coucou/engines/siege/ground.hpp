// Coucou as a siege sees it: the attacker wants the top, and the defender anything else.
#pragma once

#include <optional>

#include "games/coucou/engines/fixed_pieces.hpp"
#include "games/coucou/engines/siege/stocks.hpp"
#include "games/coucou/images.hpp"

namespace solve::coucou::siege {

using Bits = std::uint32_t;

struct Node {
  Stand<Bits> stand;
  std::uint8_t empty;
  Side mover;
  /// Of the move that led here.
  Cost cost;

  int reserve(Side side) const { return side == mover ? stand.own_reserve : stand.enemy_reserve; }
  int spare() const { return stand.own_reserve + stand.enemy_reserve - empty; }
  Stocks stocks() const {
    return StockSets::only(reserve(Side::attacker), reserve(Side::defender), empty);
  }
};

/// Who gets their way, and the reserves with which the same proof would hold on this board.
struct Finding {
  Side winner;
  Stocks stocks;
};

/// Adds up the findings about a node's moves.
class Tally {
 public:
  explicit Tally(const Node& node)
      : empty_(node.empty), mover_(node.mover), winner_(other(node.mover)) {}

  /// True once a move wins, after which no more may be added.
  bool add(Finding child, Cost cost) {
    const Stocks stocks = stock_sets.before(child.stocks, child.winner, cost, mover_, empty_);
    winner_ = child.winner;
    stocks_ = is_won() ? stocks : stocks_ & stocks;
    return is_won();
  }
  bool is_won() const { return winner_ == mover_; }

  /// With an empty reserve the moves are other ones, but then the winner is known.
  Finding finding() const {
    return {winner_, (stocks_ & ~stock_sets.sure_for(other(winner_), empty_)) |
                         stock_sets.sure_for(winner_, empty_)};
  }

 private:
  std::uint8_t empty_;
  Side mover_;
  Side winner_;
  Stocks stocks_ = ~Stocks{0};
};

/// Needs --capture remove and --exhausted pass, under which no reserve ever grows.
class Ground {
 public:
  Ground(const pyramid::Pyramid& pyramid, const Readings& readings)
      : fixed_pieces_(pyramid, readings),
        images_(pyramid),
        cells_(pyramid.cell_count()),
        symmetries_(pyramid.symmetry_count()) {}

  const Mechanics<Bits>& mechanics() const { return fixed_pieces_.mechanics(); }
  int symmetry_count() const { return symmetries_; }

  Node node(const Stand<Bits>& stand, Side mover) const {
    return {stand, static_cast<std::uint8_t>(cells_ - count_bits(stand.filled())), mover,
            Cost::nothing};
  }

  Node transform(Node node, int symmetry) const {
    for (Bits* cells : {&node.stand.own, &node.stand.enemy, &node.stand.served}) {
      *cells = mechanics().boards().transform(*cells, symmetry);
    }
    return node;
  }

  /// Equal only for boards on which the same reserves give the same winner.
  Images<Bits>::Boards key(const Node& node) const {
    const Stand<Bits> stand =
        node.empty <= mostly_fixed ? fixed_pieces_.simplified(node.stand) : node.stand;
    return images_.chosen({stand.own, stand.enemy, stand.served});
  }

  template <class Visit>
  void children(const Node& node, Visit visit) const {
    mechanics().moves(node.stand, [&](Move move) {
      const bool places = move.kind == Move::Kind::place;
      visit(Node{mechanics().play(node.stand, move), static_cast<std::uint8_t>(node.empty - places),
                 other(node.mover),
                 places                             ? Cost::placement
                 : move.kind == Move::Kind::capture ? Cost::capture
                                                    : Cost::nothing});
    });
  }

  /// What needs no search.
  std::optional<Finding> evident(const Node& node) const {
    const int empty = node.empty;
    if (empty == 0) return Finding{other(node.mover), stock_sets.all(0)};
    if (node.spare() < 0) return Finding{Side::defender, 0};
    for (const Side side : {node.mover, other(node.mover)}) {
      if (node.reserve(other(side)) == 0) return Finding{side, stock_sets.sure_for(side, empty)};
    }
    if (empty > few_cells) return std::nullopt;
    // The side that the parity favours just places, unless the other could gain a tempo.
    const bool is_odd = empty % 2 != 0;
    const Side favoured = is_odd ? node.mover : other(node.mover);
    const int needed = (empty + 1) / 2;
    const Stand<Bits>& stand = node.stand;
    const bool is_locked =
        empty == 1 || (is_odd ? fixed_pieces_.can_only_place(stand.enemy, stand.own, stand.served)
                              : fixed_pieces_.can_only_place(stand.own, stand.enemy, stand.served));
    if (!is_locked || node.reserve(favoured) < needed) return std::nullopt;
    return Finding{favoured, stock_sets.at_least(needed, favoured, empty)};
  }

 private:
  /// With more empty cells than these, each test costs more than it saves.
  static constexpr int few_cells = 4;
  static constexpr int mostly_fixed = 10;
  static_assert((few_cells + 1) / 2 <= StockSets::most_asked);

  FixedPieces<Bits> fixed_pieces_;
  Images<Bits> images_;
  int cells_;
  int symmetries_;
};

}  // namespace solve::coucou::siege
