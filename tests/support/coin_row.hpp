#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solver/base/random.hpp"
#include "solver/game.hpp"
#include "solver/text.hpp"

namespace solve::testing {

/// A toy game with extra turns and margins. The players take coins from either end of a seeded
/// row, and the larger sum wins. Whoever takes a coin of odd worth moves again. `fault` breaks one
/// contract on purpose.
struct CoinRow {
  struct Position {
    /// The coins from `first` up to `end` are left.
    std::int16_t first;
    std::int16_t end;
    /// The sum of the player to move less the other's.
    std::int16_t lead;
    /// The player to move: 0 or 1.
    std::int16_t seat;
  };
  /// 0 takes from the left, and 1 from the right.
  using Move = int;

  static GameInfo info() {
    return {"coin-row",
            "Coin row",
            "",
            {Option::number("coins", 8, {1, 40}, ""), Option::number("seed", 1, {0, 999}, ""),
             Option::choice("fault", {"none", "margin", "mover"}, "")}};
  }
  explicit CoinRow(const Rules& rules) : fault(rules.text("fault")), coins(rules.number("coins")) {
    Random random(rules.number("seed"));
    for (int& worth : coins) worth = 1 + static_cast<int>(random.below(6));
  }

  Position start() const { return {0, static_cast<std::int16_t>(coins.size()), 0, 0}; }
  std::optional<Value> result(const Position& row) const {
    if (row.first < row.end) return std::nullopt;
    return row.lead > 0 ? Value::win : row.lead < 0 ? Value::loss : Value::draw;
  }
  int margin(const Position& row) const { return fault == "margin" ? -row.lead : row.lead; }
  template <class Visit>
  void moves(const Position& row, Visit&& visit) const {
    visit(0);
    if (row.end - row.first > 1) visit(1);
  }
  int worth(const Position& row, Move side) const {
    return coins[side == 0 ? row.first : row.end - 1];
  }
  bool moves_again(const Position& row, Move side) const { return worth(row, side) % 2 == 1; }
  Position play(const Position& row, Move side) const {
    const int lead = row.lead + worth(row, side);
    const bool again = moves_again(row, side);
    return position(row.first + 1 - side, row.end - side, again ? lead : -lead,
                    again && fault != "mover" ? row.seat : 1 - row.seat);
  }
  bool can_loop() const { return false; }
  int lead(const Position& row) const { return row.lead; }

  std::string format(const Position& row) const {
    return std::to_string(row.first) + ' ' + std::to_string(row.end) + ' ' +
           std::to_string(row.lead) + ' ' + std::to_string(row.seat);
  }
  Position parse(std::string_view text) const {
    const auto number = [words = words_of(text)](int i) {
      return static_cast<int>(parse_integer(words.at(i)).value());
    };
    return position(number(0), number(1), number(2), number(3));
  }
  std::string move_name(const Position& /*row*/, Move side) const {
    return side == 0 ? "left" : "right";
  }
  std::string mover_name(const Position& row) const { return row.seat == 0 ? "First" : "Second"; }

  static Position position(int first, int end, int lead, int seat) {
    return {static_cast<std::int16_t>(first), static_cast<std::int16_t>(end),
            static_cast<std::int16_t>(lead), static_cast<std::int16_t>(seat)};
  }

  std::string fault;
  std::vector<int> coins;
};

}  // namespace solve::testing
