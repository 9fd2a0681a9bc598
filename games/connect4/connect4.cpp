#include "games/connect4/connect4.hpp"

#include <cmath>
#include <stdexcept>

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

#include "solver/base/hash.hpp"
#include "solver/text.hpp"

namespace solve::connect4 {
namespace {

/// A column is one digit, and the grid fits 128 bits.
constexpr int most_columns = 9;
constexpr int most_rows = 12;
constexpr std::string_view empty_board = "-";

constexpr std::string_view rules_text =
    R"(Two players take turns to drop a stone into a column, where it falls to the lowest empty cell.
X moves first. Four stones of one player in a row, a column or a diagonal win. A full board with
no four is a draw.

A move is a column, counted from 1. A position is the columns played, in order: 4453. The empty
board is "-". Results write a position in one fixed order of play, which may not be the one typed.
)";

/// Finds an order in which the stones can have been played, by taking them back one by one.
class Unplayer {
 public:
  explicit Unplayer(const Grid<Uint128>& grid) : grid_(grid) {}

  /// Appends the order if there is one.
  bool append_order(const Position& position, std::string& order) {
    const Uint128 filled = position.filled();
    if (filled == 0) return true;
    if (dead_ends_.contains(filled)) return false;
    // Tall columns first, because a column left alone at the end must alternate its colours.
    for (int row = grid_.rows() - 1; row >= 0; --row) {
      for (int column = grid_.columns() - 1; column >= 0; --column) {
        const Uint128 stone = grid_.cell(column, row) & position.enemy & ~(filled >> 1);
        if (stone == 0 || grid_.has_four(position.enemy ^ stone)) continue;
        if (!append_order({position.enemy ^ stone, position.own}, order)) continue;
        order += static_cast<char>('1' + column);
        return true;
      }
    }
    dead_ends_.insert(filled);
    return false;
  }

 private:
  const Grid<Uint128>& grid_;
  boost::unordered_flat_set<Uint128, ByBytes> dead_ends_;
};

/// The digits of "4453" or "4 4 5 3".
std::string digits_of(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  std::string digits = without_spaces(text);
  if (digits == empty_board) return "";
  if (digits.find_first_not_of("0123456789") != std::string::npos ||
      (words.size() > 1 && words.size() != digits.size())) {
    throw InputError(fmt::format(
        "the position {} should be the columns played and nothing else, one digit each, as in 4453",
        in_quotes(trimmed(text))));
  }
  return digits;
}

}  // namespace

GameInfo Connect4::info() {
  return {"connect4",
          "Connect Four",
          "drop stones to make four in a line; calibrates the search against published solvers",
          {Option::number("columns", 7, {1, most_columns}, "the width of the board"),
           Option::number("rows", 6, {1, most_rows}, "the height of the board")},
          std::string(rules_text)};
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

std::string Connect4::format(const Position& position) const {
  std::string order;
  if (!Unplayer(grid_).append_order(position, order)) {
    throw std::logic_error("no game of Connect Four leads to this position");
  }
  return order.empty() ? std::string(empty_board) : order;
}

Position Connect4::parse(std::string_view text) const {
  const std::string digits = digits_of(text);
  Position position = start();
  for (std::size_t ply = 0; ply < digits.size(); ++ply) {
    const int column = digits[ply] - '1';
    const auto refuse = [&](const std::string& cause) {
      throw InputError(
          fmt::format("move {} of the position {} {}", ply + 1, in_quotes(digits), cause));
    };
    if (result(position)) {
      refuse(fmt::format("comes after the end of the game ({})", ending(position)));
    }
    if (column < 0 || column >= grid_.columns()) {
      refuse(
          fmt::format("is in column {}, and the columns are 1 to {}", column + 1, grid_.columns()));
    }
    if (landing(position, column) == 0) {
      refuse(fmt::format("is in column {}, which is full", column + 1));
    }
    position = play(position, static_cast<Move>(column));
  }
  return position;
}

std::string Connect4::move_name(const Position& /*position*/, Move column) const {
  return std::to_string(column + 1);
}

std::string Connect4::draw(const Position& position) const {
  const Uint128 first = stage(position) % 2 == 0 ? position.own : position.enemy;
  std::string drawing;
  for (int row = grid_.rows() - 1; row >= -1; --row) {
    for (int column = 0; column < grid_.columns(); ++column) {
      const Uint128 stone = row < 0 ? 0 : grid_.cell(column, row) & position.filled();
      const char mark = stone == 0 ? '.' : (stone & first) != 0 ? 'X' : 'O';
      drawing += row < 0 ? static_cast<char>('1' + column) : mark;
      drawing += column + 1 < grid_.columns() ? ' ' : '\n';
    }
  }
  return drawing;
}

std::string Connect4::mover_name(const Position& position) const {
  return stage(position) % 2 == 0 ? "X" : "O";
}

std::string Connect4::ending(const Position& position) const {
  return grid_.has_four(position.enemy) ? "four in a line" : "full board";
}

}  // namespace solve::connect4
