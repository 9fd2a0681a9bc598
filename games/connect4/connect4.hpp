// Connect Four. Two players take turns to drop a stone into a column, where it falls to the lowest
// empty cell. Four stones of one player in a row, a column or a diagonal win. A full board with no
// four is a draw. It is here because others have solved it, so it measures the search.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "games/connect4/grid.hpp"
#include "solver/game.hpp"

namespace solve::connect4 {

struct Position {
  /// The stones of the player to move.
  Uint128 own;
  Uint128 enemy;

  Uint128 filled() const { return own | enemy; }
};

class Connect4 {
 public:
  using Position = connect4::Position;
  /// The column, from 0.
  using Move = std::uint8_t;

  static GameInfo info();
  explicit Connect4(const Rules& rules);

  Position start() const { return {0, 0}; }
  std::optional<Value> result(const Position& position) const {
    if (grid_.has_four(position.enemy)) return Value::loss;
    return position.filled() == grid_.cells() ? std::optional(Value::draw) : std::nullopt;
  }
  template <class Visit>
  void moves(const Position& position, Visit visit) const {
    for (int column = 0; column < grid_.columns(); ++column) {
      if (landing(position, column) != 0) visit(static_cast<Move>(column));
    }
  }
  Position play(const Position& position, Move column) const {
    return {position.enemy, position.own | landing(position, column)};
  }

  int symmetry_count() const { return 2; }
  Position transform(const Position& position, int symmetry) const {
    if (symmetry == 0) return position;
    return {grid_.mirrored(position.own), grid_.mirrored(position.enemy)};
  }
  /// The mover's stones, and one more bit on top of each column's pile.
  Uint128 key(const Position& position) const {
    const Uint128 code = position.own | (position.filled() + grid_.bottom());
    return std::min(code, grid_.mirrored(code));
  }
  int stage(const Position& position) const { return count_bits(position.filled()); }
  bool can_loop() const { return false; }
  double estimated_keys(const Position& position) const;
  int lead(const Position& position) const;

  /// A diagram shows the size of the board.
  static void infer_rules(std::string_view text, Rules& rules);
  /// One order of play that leads to the position, the same for all of them.
  std::string format(const Position& position) const;
  Position parse(std::string_view text) const;
  std::string move_name(const Position& position, Move column) const;
  static std::string respell_move(std::string_view text);
  std::string draw(const Position& position) const;
  Picture picture(const Position& position) const;
  std::string mover_name(const Position& position) const;
  std::string ending(const Position& position) const;

  const Grid<Uint128>& grid() const { return grid_; }

 private:
  Uint128 landing(const Position& position, int column) const {
    return grid_.playable(position.filled()) & grid_.column(column);
  }

  Grid<Uint128> grid_;
};

}  // namespace solve::connect4
