// The measures of a game with extra turns, against twins that keep score by seat, not by mover.
#include <algorithm>

#include <doctest/doctest.h>

#include "solver/analysis/measures/measurer.hpp"
#include "solver/api/game_adapter.hpp"
#include "tests/support/coin_row.hpp"

namespace solve::testing::extra_turn_measure_tests {

using Row = CoinRow::Position;

struct BySeat {
  std::vector<Row> children(const Row& row) const {
    std::vector<Row> all;
    game.moves(row, [&](int side) { all.push_back(game.play(row, side)); });
    return all;
  }
  /// 1 if the first seat wins with best play, -1 if the second does.
  int value(const Row& row) const {
    const int sign = row.seat == 0 ? 1 : -1;
    if (game.result(row)) return sign * std::clamp<int>(row.lead, -1, 1);
    int best = -1;
    for (const Row& child : children(row)) best = std::max(best, sign * value(child));
    return sign * best;
  }
  double random_wins(const Row& row) const {
    if (game.result(row)) return value(row) == 1 ? 1 : 0;
    double sum = 0;
    for (const Row& child : children(row)) sum += random_wins(child);
    return sum / static_cast<double>(children(row).size());
  }
  double survival(const Row& row, int winner, double slip) const {
    if (value(row) != (winner == 0 ? 1 : -1)) return 0;
    if (game.result(row)) return 1;
    std::vector<double> later;
    double sum = 0;
    for (const Row& child : children(row)) sum += later.emplace_back(survival(child, winner, slip));
    if (row.seat != winner) return std::ranges::min(later);
    return (1 - slip) * std::ranges::max(later) + slip * sum / static_cast<double>(later.size());
  }
  int value_with_swap(const Row& row) const {
    if (game.result(row)) return value(row);
    if (row.seat == 1) return std::min(value(row), -value(row));
    int best = -1;
    for (const Row& child : children(row)) best = std::max(best, value_with_swap(child));
    return best;
  }

  CoinRow game;
};

TEST_CASE("the measures follow the seats through extra turns") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Rules rules = Rules(CoinRow::info().options).set("seed", seed).set("coins", 2 + seed % 7);
    const BySeat twin{CoinRow(rules)};
    const Row start = twin.game.start();
    const auto game = make_any_game<CoinRow>(rules);
    Solver solver(*game);
    Measurer measurer(solver, game->start(), {}, {});

    const int value = twin.value(start);
    CHECK(measurer.play(1).first_wins == doctest::Approx(twin.random_wins(start)));
    CHECK(measurer.play(0).advantage() == doctest::Approx(value));
    constexpr std::array values = {Value::loss, Value::draw, Value::win};
    CHECK(measurer.value_with_swap() == values.at(twin.value_with_swap(start) + 1));
    if (value == 0) continue;
    CHECK(measurer.room().survival(0.2) ==
          doctest::Approx(twin.survival(start, value == 1 ? 0 : 1, 0.2)));
  }
}

}  // namespace solve::testing::extra_turn_measure_tests
