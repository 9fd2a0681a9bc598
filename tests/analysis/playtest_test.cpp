#include "solver/analysis/playtests/playtest.hpp"

#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/base/parallel.hpp"
#include "solver/model/moves.hpp"
#include "tests/support/coin_row.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::playtest_tests {

Estimate figure(const PlaytestResult& result, std::string_view name) {
  return std::ranges::find(result.figures, name, &NamedEstimates::value_type::first)->second;
}

Rules coin_rules(int seed) {
  return rules_from(CoinRow::info(), "coins=6 seed=" + std::to_string(seed));
}

/// The plain twin. It goes by the seat that the position records, and knows nothing of Turn.
struct BySeat {
  /// For seat 0.
  Value best_value(const CoinRow::Position& row) const {
    if (const auto result = rules.result(row)) return row.seat == 0 ? *result : opposite(*result);
    std::vector<Value> values;
    rules.moves(row, [&](int side) { values.push_back(best_value(rules.play(row, side))); });
    return row.seat == 0 ? std::ranges::max(values) : std::ranges::min(values);
  }

  /// The chance that seat 0 wins when both play at random.
  double random_first_wins(const CoinRow::Position& row) const {
    if (rules.result(row)) return best_value(row) == Value::win ? 1 : 0;
    double sum = 0;
    int moves = 0;
    rules.moves(row, [&](int side) {
      sum += random_first_wins(rules.play(row, side));
      ++moves;
    });
    return sum / moves;
  }

  CoinRow rules;
};

TEST_CASE("with extra turns, players that see to the end keep the value") {
  for (int seed = 0; seed < 25; ++seed) {
    const auto game = make_any_game<CoinRow>(coin_rules(seed));
    const BySeat twin{CoinRow(coin_rules(seed))};
    const Value value = twin.best_value(twin.rules.start());
    for (const std::string name : {"search:6", "mcts:600"}) {
      CAPTURE(seed);
      CAPTURE(name);
      const Player player = Player::named(name);
      const PlaytestResult mirror =
          playtest(*game, nullptr, game->start(), {{player, player}, {}, {}, 2}, {});
      CHECK(figure(mirror, "advantage").estimate == static_cast<int>(value) - 1);
      CHECK(figure(mirror, "length").estimate == 6);
    }
    // The side that wins does so from its own seat, whatever the other plays.
    if (value == Value::draw) continue;
    Match match{{}, {}, {}, 20};
    match.players[value == Value::win ? 0 : 1] = Player::named("search:6");
    CHECK(figure(playtest(*game, nullptr, game->start(), match, {}), "advantage").estimate ==
          static_cast<int>(value) - 1);
  }
}

TEST_CASE("with extra turns, random play wins as often as the twin says") {
  int covered = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const auto game = make_any_game<CoinRow>(coin_rules(seed));
    const BySeat twin{CoinRow(coin_rules(seed))};
    const double truth = twin.random_first_wins(twin.rules.start());
    const Match match{{}, {}, {}, 100, static_cast<std::uint64_t>(seed)};
    const Estimate wins = figure(playtest(*game, nullptr, game->start(), match, {}), "first_wins");
    covered += wins.low <= truth && truth <= wins.high ? 1 : 0;
  }
  CHECK(covered >= 35);
}

TEST_CASE("perft counts an extra move as a ply") {
  const auto game = make_any_game<CoinRow>(coin_rules(1));
  CHECK(perft(*game, game->start(), 7, {}) == std::vector<std::uint64_t>{2, 4, 8, 16, 32, 32, 0});
}

TEST_CASE("an opponent who must move plays the same move, or the best so far") {
  const auto game = built_in("connect4");
  std::vector<Successor> moves;
  game->successors(game->start(), moves);
  for (const std::string name : {"random", "search:3", "mcts:50"}) {
    for (int seed = 0; seed < 5; ++seed) {
      Random strict(seed);
      Random hurried(seed);
      const Player player = Player::named(name);
      const Player::Choice choice = player.choose_within(*game, game->start(), moves, hurried, {});
      CHECK(choice.at_full_strength);
      CHECK(choice.move == player.choose(*game, nullptr, game->start(), moves, strict, {}));
    }
  }
  Random random(1);
  for (const std::string name : {"search:20", "mcts:1000000"}) {
    const Player player = Player::named(name);
    const Budget expired = Budget().within(0);
    CHECK_FALSE(
        player.choose_within(*game, game->start(), moves, random, expired).at_full_strength);
    CHECK_THROWS_AS(player.choose(*game, nullptr, game->start(), moves, random, expired), Stopped);
  }
}

bool same_figures(const PlaytestResult& a, const PlaytestResult& b) {
  return std::ranges::equal(a.figures, b.figures, [](const auto& x, const auto& y) {
    return x.first == y.first && x.second.estimate == y.second.estimate &&
           x.second.samples == y.second.samples;
  });
}

TEST_CASE("a game that is played on its graph goes as it does by its rules") {
  const auto game = make_any_game<CoinRow>(rules_from(CoinRow::info(), "coins=14"));
  for (const std::string name : {"random", "search:3", "mcts:20"}) {
    const Player player = Player::named(name);
    const Match match{{player, player}, player, {}, 15};
    // A quarter of this memory is too little for the graph.
    CHECK(same_figures(playtest(*game, nullptr, game->start(), match, {.memory = 8'000}),
                       playtest(*game, nullptr, game->start(), match, {})));
  }
}

TEST_CASE("a playtest that is stopped gives the figures of its first games") {
  const auto game = built_in("connect4");
  Match match{{}, {}, {}, 100'000};
  const Budget budget{.memory = 1 << 20,
                      .progress = [](std::string_view stage, std::uint64_t done, std::uint64_t) {
                        if (stage == "playing" && done >= 25) set_interrupted(true);
                      }};
  PlaytestResult stopped;
  with_threads(4, [&] { stopped = playtest(*game, nullptr, game->start(), match, budget); });
  CHECK_THROWS_AS(playtest(*game, nullptr, game->start(), match, budget), Stopped);
  set_interrupted(false);
  CHECK_FALSE(stopped.complete);
  REQUIRE(stopped.games >= 25);
  match.games = stopped.games;
  const PlaytestResult first = playtest(*game, nullptr, game->start(), match, {.memory = 1 << 20});
  for (const char* name : {"first_wins", "length"})
    CHECK(figure(stopped, name).estimate == figure(first, name).estimate);
  CHECK(figure(stopped, "gain").samples == stopped.games - stopped.games % 2);
}

TEST_CASE("trees that do not fit side by side are grown one at a time, to the same result") {
  const auto game = built_in("connect4", "columns=4 rows=4");
  const Player player = Player::named("mcts:60");
  const auto lengths_within = [&](std::uint64_t memory) {
    double length = 0;
    with_threads(4, [&] {
      const Match match{{player, player}, player, {}, 6};
      length = figure(playtest(*game, nullptr, game->start(), match, {.memory = memory}), "length")
                   .estimate;
    });
    return length;
  };
  CHECK(lengths_within(8'000) == lengths_within(8'000'000));
  CHECK_THROWS_WITH_AS(lengths_within(1'000), doctest::Contains("--memory"), ResourceError);
}

}  // namespace solve::testing::playtest_tests
