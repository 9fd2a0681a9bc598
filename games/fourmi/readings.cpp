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

  2a1      Take one free piece.
{take|1=|  2a1+2b2  Take {take|2=two|up to {take}} free pieces of one level.
}{raise|0=|  1a1-2c3  Raise a free piece {raise|1=one level|2=one or two levels|any=any number of levels|up to {raise} levels}.
}
{raise|0=|A raised piece goes to an empty cell whose supports are all there, and cannot be one of those supports. }Whoever takes the last piece {play|misere=loses|wins}{take|1=|, even with others}.

A cell is its level (1 is the base), row letter and column number. A position gives the levels
from the base up, row by row, with 'o' for a piece and '.' for none, and / between the levels.
{board|triangle=
Our own rule, on which the text is silent: three pieces that point the other way support no cell.
})";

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
          "take a pyramid apart; whoever takes the last piece {play|misere=loses|wins}",
          {pyramid::board_option(), pyramid::size_option(),
           Option::number("take", 2, {1, 36}, "the most pieces taken in a turn, all of one level")
               .with_meaning("{take|1=a turn takes one piece|a turn takes up to {take} pieces, all "
                             "of one level}"),
           pyramid::raise_option(),
           Option::choice("play", {"misere", "normal"},
                          "taking the last piece loses (misere) or wins (normal)")
               .with_meaning("taking the last piece {play|misere=loses|wins}")},
          rules_text,
          pyramid::board_wording};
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
