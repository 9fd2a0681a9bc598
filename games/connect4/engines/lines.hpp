// Lines of four, for the search. Each direction is a lane of a vector, so that a processor with
// vector shifts does the work of all four at once.
#pragma once

#include <array>

#include "games/connect4/grid.hpp"

namespace solve::connect4 {

template <class Bits>
class Lines {
  // No function takes or returns a bare vector, since each CPU path would pass it its own way.
  using Lanes [[gnu::vector_size(4 * sizeof(Bits))]] = Bits;

 public:
  /// A set of lines: in each direction's lane, their lowest cells.
  struct alignas(sizeof(Lanes)) Set {
    Lanes starts;
  };

  /// The lines that could still become a four.
  struct Live {
    Set all;
    Set begun;
  };

  explicit Lines(const Grid<Bits>& grid) {
    const auto rows = static_cast<Bits>(grid.rows());
    steps_ = Lanes{1, rows, rows + 1, rows + 2};
    double_steps_ = steps_ + steps_;
    find_within(grid.cells(), on_board_);
    for (const int cell : EachBit(grid.cells())) find_touching(bit<Bits>(cell), through_[cell]);
  }

  bool has_four(Bits stones) const {
    Set fours;
    find_within(stones, fours);
    return merged(fours.starts) != 0;
  }

  /// The cells that would complete a four. Filled cells and spare bits may be among them.
  Bits threats(Bits stones) const {
    const Lanes here = Lanes{} + stones;
    const Lanes before = here << steps_;
    const Lanes after = here >> steps_;
    const Lanes two_before = before & here << double_steps_;
    const Lanes two_after = after & here >> double_steps_;
    return merged((two_before & (two_before << steps_ | after)) |
                  (two_after & (two_after >> steps_ | before)));
  }

  Live live(Bits own, Bits enemy) const {
    Set ours;
    Set theirs;
    find_touching(own, ours);
    find_touching(enemy, theirs);
    return {{~(ours.starts & theirs.starts)}, {ours.starts ^ theirs.starts}};
  }

  int count_through(int cell, const Set& lines) const {
    const Lanes starts = lines.starts & through_[cell].starts;
    return count_bits(starts[0]) + count_bits(starts[1]) + count_bits(starts[2]) +
           count_bits(starts[3]);
  }

 private:
  static Bits merged(const Lanes& lanes) {
    const Lanes halves = lanes | __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
    return (halves | __builtin_shufflevector(halves, halves, 1, 0, 3, 2))[0];
  }

  void find_within(Bits cells, Set& lines) const {
    const Lanes here = Lanes{} + cells;
    const Lanes pairs = here & here >> steps_;
    lines.starts = pairs & pairs >> double_steps_;
  }

  void find_touching(Bits cells, Set& lines) const {
    const Lanes here = Lanes{} + cells;
    const Lanes pairs = here | here >> steps_;
    lines.starts = (pairs | pairs >> double_steps_) & on_board_.starts;
  }

  /// From a cell to its neighbours: above it, and down, level and up in the next column.
  alignas(Set) Lanes steps_;
  alignas(Set) Lanes double_steps_;
  Set on_board_{};
  std::array<Set, 8 * sizeof(Bits)> through_{};
};

}  // namespace solve::connect4
