// Fourmi as its rules read: strings and coordinates, with no bit tricks, symmetry or reduction.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "solver/outcome.hpp"

namespace solve::testing {

class NaiveFourmi {
 public:
  NaiveFourmi(bool triangle, int size, int take, int raise, bool misere)
      : triangle_(triangle), take_(take), raise_(raise), misere_(misere) {
    for (int level = 0; level < size; ++level) {
      if (level > 0) start_ += '/';
      for (int row = 0; row < size - level; ++row) {
        for (int column = 0; column < (triangle ? row + 1 : size - level); ++column) {
          cells_.push_back({level, row, column, start_.size()});
          start_ += 'o';
        }
      }
    }
  }

  const std::string& start() const { return start_; }

  /// The next position, by move name.
  std::map<std::string, std::string> moves(const std::string& board) const {
    std::map<std::string, std::string> found;
    add_takes(board, board, "", nullptr, take_, found);
    for (const Cell& from : cells_) {
      if (!is_free(board, from)) continue;
      std::string lifted = board;
      lifted[from.place] = '.';
      for (const Cell& to : cells_) {
        if (to.level <= from.level || to.level > from.level + raise_ || !is_open(lifted, to))
          continue;
        (found[from.name() + '-' + to.name()] = lifted)[to.place] = 'o';
      }
    }
    return found;
  }

  Outcome outcome(const std::string& board) {
    if (const auto known = outcomes_.find(board); known != outcomes_.end()) return known->second;
    Outcome best;
    for (const auto& move : moves(board)) best = std::max(best, outcome(move.second).for_mover());
    if (!best.exists()) best = misere_ ? Outcome::win(0) : Outcome::loss(0);
    return outcomes_[board] = best;
  }

  const std::unordered_map<std::string, Outcome>& every_outcome() {
    outcome(start_);
    return outcomes_;
  }

  /// The least text among a position's turns and reflections, for the naive measures.
  std::string class_of(std::string board) const {
    std::string least = board;
    for (int turn = 0; turn < (triangle_ ? 3 : 4); ++turn) {
      board = moved(board, true);
      least = std::min({least, board, moved(board, false)});
    }
    return least;
  }

 private:
  struct Cell {
    int level;
    int row;
    int column;
    std::size_t place;

    std::string name() const {
      return std::to_string(level + 1) + static_cast<char>('a' + row) + std::to_string(column + 1);
    }
  };

  bool rests_on(const Cell& upper, const Cell& lower) const {
    const int down = lower.row - upper.row;
    const int right = lower.column - upper.column;
    return upper.level == lower.level + 1 && (down == 0 || down == 1) &&
           (right == 0 || right == 1) && !(triangle_ && down == 0 && right == 1);
  }
  bool is_free(const std::string& board, const Cell& cell) const {
    return board[cell.place] == 'o' && std::ranges::none_of(cells_, [&](const Cell& upper) {
             return rests_on(upper, cell) && board[upper.place] == 'o';
           });
  }
  bool is_open(const std::string& board, const Cell& cell) const {
    return board[cell.place] == '.' && std::ranges::none_of(cells_, [&](const Cell& lower) {
             return rests_on(cell, lower) && board[lower.place] == '.';
           });
  }

  void add_takes(const std::string& board, const std::string& so_far, const std::string& name,
                 const Cell* last, int more, std::map<std::string, std::string>& found) const {
    for (const Cell& cell : cells_) {
      if (last != nullptr && (cell.level != last->level || cell.place <= last->place)) continue;
      if (!is_free(board, cell)) continue;
      std::string after = so_far;
      after[cell.place] = '.';
      found[name + cell.name()] = after;
      if (more > 1) add_takes(board, after, name + cell.name() + '+', &cell, more - 1, found);
    }
  }

  /// Turned by one step, or else reflected.
  std::string moved(const std::string& board, bool turn) const {
    std::string image = board;
    for (const Cell& from : cells_) {
      const int last = cells_.back().level - from.level;
      int row = from.row;
      int column = (triangle_ ? from.row : last) - from.column;
      if (turn) {
        row = triangle_ ? last - from.column : from.column;
        column = triangle_ ? from.row - from.column : last - from.row;
      }
      for (const Cell& to : cells_) {
        if (to.level == from.level && to.row == row && to.column == column)
          image[to.place] = board[from.place];
      }
    }
    return image;
  }

  bool triangle_;
  int take_;
  int raise_;
  bool misere_;
  std::string start_;
  std::vector<Cell> cells_;
  std::unordered_map<std::string, Outcome> outcomes_;
};

}  // namespace solve::testing
