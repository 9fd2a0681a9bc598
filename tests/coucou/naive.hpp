// Coucou the slow and obvious way: on the position's text, with coordinates and no bitboards.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "solver/outcome.hpp"
#include "solver/rules.hpp"

namespace solve::coucou {

class Naive {
 public:
  Naive(const Rules& rules, const std::string& text) : rules_(&rules) {
    std::string levels;
    std::istringstream(text) >> levels >> side_ >> reserves_['w'] >> reserves_['b'];
    const int size = rules.number("size");
    std::size_t index = 0;
    for (int level = 0; level < size; ++level, ++index) {
      for (int row = 0; row < size - level; ++row) {
        for (int column = 0; column < (is_square() ? size - level : row + 1); ++column) {
          cells_[{level, row, column}] = levels[index++];
        }
      }
    }
  }

  std::optional<Value> result() const {
    if (cells_.rbegin()->second != '.') return Value::loss;
    if (is("exhausted", "lose")) {
      return moves().contains("pass") ? std::optional(Value::loss) : std::nullopt;
    }
    return reserves_.at('w') + reserves_.at('b') == 0 ? std::optional(Value::draw) : std::nullopt;
  }

  /// Each move's name, with the position that it leads to.
  std::map<std::string, std::string> moves() const {
    Moves moves;
    for (const auto& [cell, piece] : cells_) {
      if (is("nest", "tempo") && is_nest(cell))
        moves['@' + name(cell)] = marked(cell).handed_over();
      if (piece != '.' || !is_supported(cell)) continue;
      add_raises(cell, moves);
      if (reserves_.at(side_) == 0) continue;
      Naive placed = *this;
      placed.cells_[cell] = side_;
      --placed.reserves_[side_];
      moves[name(cell)] = placed.handed_over();
      if (!is("capture", "off")) placed.add_captures(cell, moves);
      if (is("nest", "take-back")) placed.add_take_backs(cell, moves);
    }
    if (moves.empty()) moves["pass"] = handed_over();
    return moves;
  }

 private:
  using Cell = std::array<int, 3>;
  using Moves = std::map<std::string, std::string>;

  bool is(const char* option, const char* word) const { return rules_->text(option) == word; }
  bool is_square() const { return is("board", "square"); }
  char other_side() const { return side_ == 'w' ? 'b' : 'w'; }
  int owner(Cell cell) const { return cells_.contains(cell) ? std::tolower(cells_.at(cell)) : '.'; }

  static std::string name(Cell cell) {
    return std::to_string(cell[0] + 1) + static_cast<char>('a' + cell[1]) +
           std::to_string(cell[2] + 1);
  }

  std::vector<Cell> supports(Cell cell) const {
    const auto [level, row, column] = cell;
    if (level == 0) return {};
    std::vector<Cell> under = {
        {level - 1, row, column}, {level - 1, row + 1, column}, {level - 1, row + 1, column + 1}};
    if (is_square()) under.push_back({level - 1, row, column + 1});
    return under;
  }

  bool rests_on(Cell upper, Cell lower) const {
    return upper[0] == lower[0] + 1 && std::ranges::count(supports(upper), lower) > 0;
  }
  bool is_supported(Cell cell) const {
    return std::ranges::all_of(supports(cell), [&](Cell under) { return owner(under) != '.'; });
  }
  bool is_free(Cell cell) const {
    return std::ranges::none_of(cells_, [&](const auto& other) {
      return other.second != '.' && rests_on(other.first, cell);
    });
  }
  bool is_nest(Cell over) const {
    return over[0] > 0 &&
           std::ranges::all_of(supports(over), [&](Cell cell) { return cells_.at(cell) == side_; });
  }

  Naive marked(Cell over) const {
    Naive next = *this;
    for (const Cell& cell : supports(over)) next.cells_[cell] = side_ == 'w' ? 'W' : 'B';
    return next;
  }

  void add_raises(Cell to, Moves& moves) const {
    const int limit = is("raise", "any") ? to[0] : rules_->number("raise");
    for (const auto& [from, piece] : cells_) {
      if (owner(from) != side_ || from[0] >= to[0] || to[0] - from[0] > limit) continue;
      if (!is_free(from) || rests_on(to, from)) continue;
      Naive next = *this;
      std::swap(next.cells_[from], next.cells_[to]);
      moves[name(from) + '-' + name(to)] = next.handed_over();
    }
  }

  void add_captures(Cell to, Moves& moves) const {
    for (int down = -1; down <= 1; ++down) {
      for (int right = -1; right <= 1; ++right) {
        const bool straight = (down == 0) != (right == 0) || (!is_square() && down * right == 1);
        const Cell victim = {to[0], to[1] + down, to[2] + right};
        if (!straight || owner(victim) != other_side() || !is_free(victim)) continue;
        if (owner({to[0], to[1] + 2 * down, to[2] + 2 * right}) != side_) continue;
        Naive next = *this;
        next.cells_[victim] = '.';
        if (is("capture", "return")) ++next.reserves_[other_side()];
        moves[name(to) + 'x' + name(victim)] = next.handed_over();
      }
    }
  }

  void add_take_backs(Cell to, Moves& moves) const {
    for (const auto& [over, unused] : cells_) {
      if (!rests_on(over, to) || !is_nest(over)) continue;
      for (const auto& [from, piece] : cells_) {
        if (owner(from) != side_ || !is_free(from)) continue;
        Naive next = marked(over);
        next.cells_[from] = '.';
        ++next.reserves_[side_];
        moves[name(to) + '@' + name(over) + ':' + name(from)] = next.handed_over();
      }
    }
  }

  std::string handed_over() const {
    std::string text;
    for (const auto& [cell, piece] : cells_) {
      if (cell[0] > 0 && cell[1] == 0 && cell[2] == 0) text += '/';
      text += piece;
    }
    return text + ' ' + other_side() + ' ' + std::to_string(reserves_.at('w')) + ' ' +
           std::to_string(reserves_.at('b'));
  }

  const Rules* rules_;
  std::map<Cell, char> cells_;
  char side_ = 'w';
  std::map<char, int> reserves_;
};

}  // namespace solve::coucou
