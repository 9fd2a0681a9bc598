// Chomp. A turn eats one square of a chocolate bar, with all that lie above it and to its right.
// The corner a1 is poisoned, and a player who is left with only that square has lost.
#pragma once

#include <array>

#include <solver/game.hpp>

class Chomp {
 public:
  /// How many squares are left in each row, from the bottom.
  using Position = std::array<std::uint8_t, 9>;
  struct Move {
    std::uint8_t row, column;
  };

  static solve::GameInfo info() {
    return {.name = "chomp",
            .title = "Chomp",
            .summary = "eat the chocolate, but not its poisoned corner",
            .options = {solve::Option::number("rows", 4, {1, 9}, "the height of the bar"),
                        solve::Option::number("columns", 7, {1, 9}, "the width of the bar")}};
  }
  explicit Chomp(const solve::Rules& rules) : rows_(rules.number("rows")) {
    std::fill_n(full_.begin(), rows_, rules.number("columns"));
  }

  Position start() const { return full_; }
  std::optional<solve::Value> result(const Position& bar) const {
    return bar == Position{1} ? std::optional(solve::Value::loss) : std::nullopt;
  }
  void moves(const Position& bar, auto&& visit) const {
    for (std::uint8_t row = 0; row < rows_; ++row) {
      for (std::uint8_t column = row == 0 ? 1 : 0; column < bar[row]; ++column) {
        visit(Move{row, column});
      }
    }
  }
  Position play(Position bar, Move bite) const {
    for (int row = bite.row; row < rows_; ++row) bar[row] = std::min(bar[row], bite.column);
    return bar;
  }

  std::string move_name(const Position& /*bar*/, Move bite) const {
    return {static_cast<char>('a' + bite.column), static_cast<char>('1' + bite.row)};
  }
  std::string format(const Position& bar) const {
    std::string text;
    for (int row = 0; row < rows_; ++row) text += std::to_string(bar[row]);
    return text;
  }
  Position parse(std::string_view text) const {
    Position bar{};
    std::ranges::transform(text.substr(0, rows_), bar.begin(), [](char c) { return c - '0'; });
    const bool fits = bar[0] >= 1 && bar[0] <= full_[0] && std::ssize(text) == rows_;
    if (fits && std::ranges::is_sorted(bar, std::greater{})) return bar;
    throw solve::InputError("write the rows' lengths, longest first, within " + format(full_));
  }

  // Optional: these two give `play` a board, and unlock the measures of a game that must end.
  std::string draw(const Position& bar) const {
    std::string text;
    for (int row = rows_ - 1; row >= 0; --row) {
      text += std::to_string(row + 1) + ' ' + std::string(bar[row], '#') + '\n';
    }
    return text + "  " + std::string("abcdefghi", full_[0]) + '\n';
  }
  bool can_loop() const { return false; }

 private:
  std::uint8_t rows_;
  Position full_{};
};
