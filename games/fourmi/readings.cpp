#include "games/fourmi/readings.hpp"

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::fourmi {
namespace {

constexpr std::uint64_t most_takes = 100'000;

constexpr const char* rules_text =
    R"(The pyramid starts full, and colour plays no part. A piece is free when nothing rests on it.
On your turn, do one of these:

  take one free piece                    2a1
  take two free pieces of one level      2a1+2b2
  raise a free piece one or two levels   1a1-2c3

A raised piece goes to an empty cell whose supports are all there, and cannot be one of those
supports. Whoever takes the last piece loses, even as one of a pair.

A cell is its level (1 is the base), row letter and column number. A position gives the levels
from the base up, row by row, with 'o' for a piece and '.' for none: oooooooooo/oooooo/ooo/o

Our own rule, on which the text is silent: on the triangle, three pieces that point the other
way support no cell.
)";

std::uint64_t takes_from(int pieces, int take) {
  std::uint64_t total = 0;
  std::uint64_t ways = 1;
  for (int taken = 1; taken <= take && taken <= pieces; ++taken) {
    ways = ways * (pieces - taken + 1) / taken;
    total += ways;
  }
  return total;
}

}  // namespace

GameInfo game_info() {
  return {"fourmi",
          "Fourmi",
          "take a pyramid apart; whoever takes the last piece loses",
          {pyramid::board_option(), pyramid::size_option(),
           Option::number("take", 2, {1, 36}, "the most pieces taken in a turn, all of one level"),
           pyramid::raise_option(),
           Option::choice("play", {"misere", "normal"},
                          "taking the last piece loses (misere) or wins (normal)")},
          rules_text};
}

Readings::Readings(const Rules& rules)
    : pyramid(rules),
      take(rules.number("take")),
      raise(pyramid::raise_limit(rules)),
      empty_board(rules.text("play") == "misere" ? Value::win : Value::loss) {
  const std::uint64_t takes = takes_from(pyramid.first_cell(1), take);
  if (takes > most_takes) {
    throw InputError(fmt::format(
        "--take {} gives a position of this board {} moves, past the limit of {}; lower --take or "
        "--size",
        take, grouped(takes), grouped(most_takes)));
  }
}

}  // namespace solve::fourmi
