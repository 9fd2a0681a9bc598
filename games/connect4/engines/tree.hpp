// Connect Four as the search sees it: each node carries both sides' threats.
#pragma once

#include <cstdlib>

#include "games/connect4/connect4.hpp"
#include "games/connect4/engines/lines.hpp"
#include "solver/search/tree.hpp"

namespace solve::connect4 {

template <class Bits>
class Tree {
 public:
  struct Node {
    Bits own;
    Bits enemy;
    /// The empty cells on which each side would have four.
    Bits own_threats;
    Bits enemy_threats;
    int empty;
    bool is_lost;
    /// False once two stones of different colours face each other across the middle. From then on,
    /// no two positions that follow are mirror images.
    bool may_mirror;

    Bits filled() const { return own | enemy; }
  };

  static constexpr search::Tuning tuning{.least_stored_work = 3, .cpu_paths = sizeof(Bits) <= 8};

  Tree(int columns, int rows) : grid_(columns, rows), lines_(grid_) {
    for (int row = rows - 1; row >= 0; row -= 2) upper_rows_ |= grid_.bottom() << row;
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) {
        const int cell = lowest_bit(grid_.cell(column, row));
        column_of_[cell] = grid_.column(column);
        worth_[cell] = 6 * row + 10 * ((rows - row) % 2) - 3 * std::abs(2 * column + 1 - columns);
      }
    }
  }

  bool can_loop() const { return false; }
  int longest(const Node& node) const { return node.empty; }

  Node root(const State& state) const {
    const auto position = state.as<Position>();
    const auto own = static_cast<Bits>(position.own);
    const auto enemy = static_cast<Bits>(position.enemy);
    const Bits empty = grid_.cells() & ~(own | enemy);
    return {own,
            enemy,
            lines_.threats(own) & empty,
            lines_.threats(enemy) & empty,
            count_bits(empty),
            lines_.has_four(enemy),
            (own & grid_.mirrored(enemy)) == 0};
  }

  search::Bounds bounds(const Node& node) const {
    using search::Bounds;
    if (node.is_lost) return Bounds::exactly(search::loss_in(0));
    if ((node.own_threats & grid_.playable(node.filled())) != 0) {
      return Bounds::exactly(search::win_in(1));
    }
    if (node.empty <= 1) return Bounds::exactly(search::drawn);
    if (safe_moves(node) == 0) return Bounds::exactly(search::loss_in(2));
    return {node.empty >= 4 ? search::loss_in(4) : search::drawn,
            std::min(node.empty >= 3 ? search::win_in(3) : search::drawn, against_follow_up(node))};
  }

  Bits key(const Node& node) const {
    const Bits code = node.own | (node.filled() + grid_.bottom());
    return node.may_mirror ? std::min(code, grid_.mirrored(code)) : code;
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    const Bits empty = grid_.cells() & ~node.filled();
    const bool may_mirror = node.may_mirror && (node.own & grid_.mirrored(node.enemy)) == 0;
    const Live live = lines_.live(node.own, node.enemy);
    for (const int cell : EachBit(safe_moves(node))) {
      const Bits stone = bit<Bits>(cell);
      const Node next{node.enemy,
                      node.own | stone,
                      node.enemy_threats & ~stone,
                      lines_.threats(node.own | stone) & (empty ^ stone),
                      node.empty - 1,
                      false,
                      may_mirror};
      if (visit(next, search::Ordering{priority(node, live, cell, next)})) return;
    }
  }

 private:
  using Live = typename Lines<Bits>::Live;

  /// The moves after which the enemy cannot win at once.
  Bits safe_moves(const Node& node) const {
    const Bits playable = grid_.playable(node.filled());
    const Bits blocks = playable & node.enemy_threats;
    const Bits moves = blocks == 0 ? playable : (blocks & (blocks - 1)) == 0 ? blocks : 0;
    return moves & ~(node.enemy_threats >> 1);
  }

  /// The most that the mover can get if the enemy answers each stone with the one on top of it.
  ///
  /// A column's empty cells pair off from its ceiling down, and the enemy gets the upper cell of
  /// each pair. The ceiling is the top, or a threat of the enemy's, where the game would end. Cells
  /// left over at the foot pair off with each other, and are counted as the mover's. That needs an
  /// even number of cells in all, so an odd number calls for one ceiling off the usual rows.
  search::Score against_follow_up(const Node& node) const {
    const Bits playable = grid_.playable(node.filled());
    const Bits threats = node.enemy_threats & ~playable;
    Bits ceilings = (threats & upper_rows_) | grid_.spare();
    Bits enemy_rows = upper_rows_;
    if (node.empty % 2 != 0) {
      const Bits off_rows = threats & ~upper_rows_;
      if (off_rows == 0) return search::won;
      const Bits column = column_of_[lowest_bit(off_rows)];
      ceilings = (ceilings & ~column) | (off_rows & -off_rows);
      enemy_rows ^= column;
    }
    const Bits in_play = (ceilings ^ (ceilings - grid_.bottom())) & grid_.cells() & ~node.filled();
    const Bits answers = in_play & enemy_rows & ~playable;
    if (lines_.has_four(node.own | (in_play ^ answers))) return search::won;
    return lines_.has_four(node.enemy | answers) ? search::loss_in(count_bits(in_play))
                                                 : search::drawn;
  }

  /// The weights were fitted to the number of nodes searched in middle games.
  int priority(const Node& node, const Live& live, int cell, const Node& next) const {
    const Bits stone = bit<Bits>(cell);
    // A threat just above one of the enemy's is never reached.
    const Bits threats = next.enemy_threats & ~(node.enemy_threats << 1);
    const bool forces = (next.enemy_threats & grid_.playable(next.filled())) != 0;
    const bool wastes_a_threat = (node.own_threats & stone << 1) != 0;
    const bool nears_a_threat = (node.own_threats & stone << 2) != 0;
    const bool follows_up = (node.enemy & stone >> 1) != 0;
    // When the board fills up, each side gets every second row.
    const Bits own_rows = node.empty % 2 != 0 ? upper_rows_ : ~upper_rows_;
    return worth_[cell] + 8 * lines_.count_through(cell, live.all) +
           4 * lines_.count_through(cell, live.begun) + 60 * count_bits(threats) +
           20 * count_bits(threats & own_rows) + 100 * count_bits(threats & threats << 1) +
           100 * forces - 300 * wastes_a_threat + 60 * nears_a_threat - 8 * follows_up;
  }

  Grid<Bits> grid_;
  Lines<Bits> lines_;
  /// The top row, and every second one below it.
  Bits upper_rows_ = 0;
  std::array<Bits, 8 * sizeof(Bits)> column_of_{};
  std::array<int, 8 * sizeof(Bits)> worth_{};
};

}  // namespace solve::connect4
