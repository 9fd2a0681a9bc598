#include <deque>
#include <set>

#include <doctest/doctest.h>

#include "games/quixo/engines/ranking.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/random.hpp"

namespace solve::quixo {
namespace {

Quixo game_of_size(int size) { return Quixo(Rules(Quixo::info().options).set("size", size)); }

class Solved {
 public:
  explicit Solved(int size)
      : game(game_of_size(size)), ranking(game), cells(2 * ranking.tier_size(0)) {
    ranking.solve_tier({0, {0, ranking.tier_size(0)}, cells.bytes(), {}, {}, Budget()});
  }

  Outcome outcome(const Position& position) const {
    return read_cell(cells.data(), ranking.locate(position).index, CellFormat::wide);
  }

  void check_slot(std::uint64_t index) const {
    const std::optional<Position> position = ranking.position_at({0, index});
    Outcome best;
    if (position && game.result(*position)) {
      best = Outcome::of(*game.result(*position), 0);
    } else if (position) {
      game.moves(*position, [&](Push push) {
        best = std::max(best, outcome(Quixo::play(*position, push)).for_mover());
      });
    }
    if (best != read_cell(cells.data(), index, CellFormat::wide))
      FAIL("wrong outcome in slot ", index);
  }

  Quixo game;
  Ranking ranking;
  Buffer cells;
};

TEST_CASE("a push shifts the cubes between its ends") {
  const Quixo game = game_of_size(4);
  const Position position = game.parse("ooxo/o..o/.xoo/oooX X");
  std::set<std::string> moves;
  game.moves(position, [&](Push push) {
    moves.insert(Quixo::move_name(position, push) + ' ' + game.format(Quixo::play(position, push)));
  });
  CHECK(moves == std::set<std::string>{"a2-a1 ooxo/o..o/oxoo/xoox o", "a2-a4 xoxo/o..o/oxoo/ooox o",
                                       "a2-d2 ooxo/o..o/xoox/ooox o", "c4-a4 xooo/o..o/.xoo/ooox o",
                                       "c4-c1 oo.o/o.oo/.xoo/ooxx o", "c4-d4 ooox/o..o/.xoo/ooox o",
                                       "d1-a1 ooxo/o..o/.xoo/xooo o",
                                       "d1-d4 ooxx/o..o/.xoo/oooo o"});
}

TEST_CASE("the mover's line wins even beside the opponent's") {
  const Quixo game = game_of_size(3);
  CHECK(game.result(game.parse("xxx/ooo/... o")) == Value::win);
  CHECK(game.result(game.parse("x../.x./o.x o")) == Value::loss);
  CHECK(!game.result(game.parse("xx./..x/oo. o")));
}

TEST_CASE("on 3x3 every outcome follows from the moves, and the counts are those of a plain walk") {
  const Solved solved(3);
  for (std::uint64_t index = 0; index < solved.ranking.tier_size(0); ++index)
    solved.check_slot(index);

  Counts counts;
  std::set<std::array<int, 3>> seen;
  for (std::deque queue = {Quixo::start()}; !queue.empty(); queue.pop_front()) {
    const Position position = queue.front();
    if (!seen.insert({position.mover, position.opponent, position.turn}).second) continue;
    counts.add(solved.outcome(position).value(), 1);
    if (solved.game.result(position)) continue;
    solved.game.moves(position, [&](Push push) { queue.push_back(Quixo::play(position, push)); });
  }
  CHECK(counts == solved.ranking.count(0, {0, solved.ranking.tier_size(0)}, solved.cells.data()));
}

TEST_CASE("on 4x4 sampled outcomes follow from the moves" * doctest::test_suite("slow")) {
  const Solved solved(4);
  Random random(1);
  for (int sample = 0; sample < 100000; ++sample) {
    solved.check_slot(random.below(solved.ranking.tier_size(0)));
  }
  CHECK(solved.outcome(Quixo::start()) == Outcome::win(21));
}

}  // namespace
}  // namespace solve::quixo
