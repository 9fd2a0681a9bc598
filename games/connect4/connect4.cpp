#include "games/connect4/connect4.hpp"

#include <cmath>
#include <vector>

namespace solve::connect4 {
namespace {

/// A column is one digit, and the grid fits 128 bits.
constexpr int most_columns = 9;
constexpr int most_rows = 12;

constexpr std::string_view rules_text =
    R"(Two players take turns to drop a stone into a column, where it falls to the lowest empty cell.
X moves first. Four stones of one player in a row, a column or a diagonal win. A full board with
no four is a draw.

A move is a column, counted from 1. A position is the columns played, in order: 4453. The empty
board is "-". It may also be typed as [4, 4, 5, 3], as the letters ddec, or as a diagram of x, o
and '.', with its rows from the top joined by /. Results write a position in one fixed order of
play, which may not be the one typed.
)";

}  // namespace

GameInfo Connect4::info() {
  return {"connect4",
          "Connect Four",
          "drop stones to make four in a line; calibrates the search against published solvers",
          {Option::number("columns", 7, {1, most_columns}, "the width of the board"),
           Option::number("rows", 6, {1, most_rows}, "the height of the board")},
          std::string(rules_text),
          "{columns} columns and {rows} rows"};
}

Connect4::Connect4(const Rules& rules) : grid_(rules.number("columns"), rules.number("rows")) {}

// Counts the ways to stack more stones, half of each colour, as if no four ended the game.
double Connect4::estimated_keys(const Position& position) const {
  if (result(position)) return 1;
  std::vector<double> shapes = {1};
  for (int column = 0; column < grid_.columns(); ++column) {
    const int room = count_bits(grid_.column(column) & ~position.filled());
    std::vector<double> longer(shapes.size() + room);
    for (std::size_t stones = 0; stones < shapes.size(); ++stones) {
      for (int more = 0; more <= room; ++more) longer[stones + more] += shapes[stones];
    }
    shapes = std::move(longer);
  }
  double positions = 0;
  double colourings = 1;
  for (std::size_t stones = 0; stones < shapes.size(); ++stones) {
    positions += shapes[stones] * colourings;
    colourings *= stones % 2 == 0 ? static_cast<double>(2 * stones + 2) / (stones + 2) : 2;
  }
  return same_bytes(transform(position, 1), position) ? (positions + 1) / 2 : positions;
}

int Connect4::lead(const Position& position) const {
  const Uint128 empty = grid_.cells() & ~position.filled();
  const auto prospects = [&](Uint128 stones) {
    return 100 * count_bits(grid_.threats(stones) & empty) +
           10 * count_bits(grid_.in_fours(stones | empty));
  };
  return std::clamp(prospects(position.own) - prospects(position.enemy), -1000, 1000);
}

std::string Connect4::mover_name(const Position& position) const {
  return stage(position) % 2 == 0 ? "X" : "O";
}

std::string Connect4::ending(const Position& position) const {
  return grid_.has_four(position.enemy) ? "four in a line" : "full board";
}

}  // namespace solve::connect4
