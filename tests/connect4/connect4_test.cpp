#include "games/connect4/connect4.hpp"

#include <doctest/doctest.h>

#include "games/connect4/engines/game.hpp"
#include "games/connect4/engines/lines.hpp"
#include "solver/base/random.hpp"
#include "solver/search/search.hpp"

namespace solve::connect4 {
namespace {

TunedConnect4 game_of(int columns, int rows) {
  return TunedConnect4(Rules(Connect4::info().options).set("columns", columns).set("rows", rows));
}

bool naive_has_four(const Grid<Uint128>& grid, Uint128 stones) {
  const auto has = [&](int column, int row) {
    return column < grid.columns() && row >= 0 && row < grid.rows() &&
           (stones & grid.cell(column, row)) != 0;
  };
  for (int column = 0; column < grid.columns(); ++column) {
    for (int row = 0; row < grid.rows(); ++row) {
      for (const auto& [right, up] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
        int length = 0;
        while (has(column + length * right, row + length * up)) ++length;
        if (length >= 4) return true;
      }
    }
  }
  return false;
}

/// Random play that shuns fours while it can, so that the board fills up.
std::vector<Position> long_game(const Connect4& game, Random& random) {
  std::vector<Position> positions = {game.start()};
  while (!game.result(positions.back())) {
    std::vector<Position> all;
    std::vector<Position> quiet;
    game.moves(positions.back(), [&](Connect4::Move move) {
      all.push_back(game.play(positions.back(), move));
      if (game.result(all.back()) != Value::loss) quiet.push_back(all.back());
    });
    positions.push_back(random.pick(quiet.empty() ? all : quiet));
  }
  return positions;
}

TEST_CASE("on every board, fours and threats are what a plain scan finds, and text reads back") {
  Random random(1);
  for (int columns = 1; columns <= 9; ++columns) {
    for (int rows = 1; rows <= 12; ++rows) {
      const Connect4 game = game_of(columns, rows);
      const Grid<Uint128>& grid = game.grid();
      for (const Position& position : long_game(game, random)) {
        REQUIRE(same_bytes(game.parse(game.format(position)), position));
        REQUIRE(grid.has_four(position.enemy) == naive_has_four(grid, position.enemy));
        const Uint128 cell =
            grid.cell(random.below(columns), random.below(rows)) & ~position.filled();
        REQUIRE(((grid.threats(position.own) & cell) != 0) ==
                naive_has_four(grid, position.own | cell));
      }
    }
  }
}

template <class Bits>
void compare_lines_with_the_grid(const Connect4& game, Random& random) {
  const Grid<Bits> grid(game.grid().columns(), game.grid().rows());
  const Lines<Bits> lines(grid);
  for (const Position& position : long_game(game, random)) {
    const auto stones = static_cast<Bits>(position.enemy);
    const Bits empty = grid.cells() & ~static_cast<Bits>(position.filled());
    REQUIRE(lines.has_four(stones) == grid.has_four(stones));
    REQUIRE(((lines.threats(stones) & empty) == (grid.threats(stones) & empty)));
  }
}

TEST_CASE("on every board, the search's vectors find the fours and threats that the grid does") {
  Random random(3);
  for (int columns = 1; columns <= 9; ++columns) {
    for (int rows = 1; rows <= 12; ++rows) {
      INFO(columns, "x", rows);
      const Connect4 game = game_of(columns, rows);
      compare_lines_with_the_grid<Uint128>(game, random);
      if (columns * (rows + 1) <= 64) compare_lines_with_the_grid<std::uint64_t>(game, random);
    }
  }
}

void compare_with_plain_search(int columns, int rows, int games, int empty) {
  const auto game = game_of(columns, rows);
  const auto fast = game.searcher(1 << 22);
  const auto plain = make_searcher(game, 1 << 22);
  Random random(2);
  for (int round = 0; round < games; ++round) {
    for (const Position& position : long_game(game, random)) {
      if (columns * rows - game.stage(position) > empty) continue;
      INFO(columns, "x", rows, " ", game.format(position));
      REQUIRE(fast->evaluate(State::of(position), {}, {}) ==
              plain->evaluate(State::of(position), {}, {}));
    }
  }
}

TEST_CASE("the tuned search agrees with the plain one, on narrow and wide boards") {
  for (const auto& [columns, rows] : {std::pair{7, 6}, {6, 5}, {8, 7}, {9, 7}, {5, 12}}) {
    compare_with_plain_search(columns, rows, 30, 12);
  }
}

TEST_CASE("a malformed position is refused with its cause") {
  const Connect4 game = game_of(7, 6);
  const auto refused = [&](std::string_view text, const char* cause) {
    INFO(text);
    CHECK_THROWS_WITH_AS(game.parse(text), doctest::Contains(cause), InputError);
  };
  refused("1111111", "move 7 of the position '1111111' is in column 1, which is full");
  refused("12121212", "move 8 of the position '12121212' comes after the end");
  refused("48", "column 8");
  refused("40", "column 0");
  refused("4a", "one digit each");
  refused("4453 2", "one digit each");
  CHECK(same_bytes(game.parse(" 4 4 5 3\r\n"), game.parse("4453")));
  CHECK(game.format(game.parse("")) == "-");
}

}  // namespace
}  // namespace solve::connect4
