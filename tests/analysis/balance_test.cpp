#include "solver/analysis/balance/balance.hpp"

#include <doctest/doctest.h>

#include "solver/analysis/balance/cells.hpp"
#include "solver/analysis/balance/series.hpp"
#include "solver/analysis/playtests/confidence_sequence.hpp"
#include "solver/analysis/playtests/playtest.hpp"
#include "solver/analysis/strong/random_play.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/api/solver.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::balance_tests {

/// In how many of the runs an interval ever misses, when it is read again and again.
template <class Interval>
int runs_that_miss(int runs, double wins, double losses, Interval interval) {
  int missed = 0;
  for (int run = 0; run < runs; ++run) {
    Random random(run);
    Histogram results = {{-1, 0}, {0, 0}, {1, 0}};
    bool misses = false;
    for (int games = 1, next_look = 1; games <= 1000 && !misses; ++games) {
      ++results[random.chance(wins) ? 1 : random.chance(losses / (1 - wins)) ? -1 : 0];
      if (games < next_look) continue;
      next_look = games + 1 + games / 4;
      const Estimate advantage = interval(results);
      misses = wins - losses < advantage.low || advantage.high < wins - losses;
    }
    missed += misses ? 1 : 0;
  }
  return missed;
}

TEST_CASE("a running interval covers the truth however often it is read" *
          doctest::test_suite("slow")) {
  constexpr int runs = 200;
  const auto running = [](const Histogram& results) { return running_estimate(results, -1, 1); };
  for (const auto& [wins, losses] : {std::pair(0.5, 0.5), {0.9, 0.1}, {0.05, 0.01}, {0.3, 0.4}})
    CHECK(runs_that_miss(runs, wins, losses, running) <= runs / 20);
  // The simulation can tell: an interval for a fixed sample does not survive it.
  CHECK(runs_that_miss(runs, 0.5, 0.5, [](const Histogram& results) {
          return difference_estimate(results.at(1), results.at(-1),
                                     results.at(1) + results.at(0) + results.at(-1));
        }) > runs / 10);
}

TEST_CASE("a running interval narrows, and reaches the limit only if the sample does") {
  const Estimate even = running_estimate({{-1, 600}, {1, 600}}, -1, 1);
  CHECK(even.low == doctest::Approx(-even.high));
  CHECK(even.high < even_within);
  const Estimate sweep = running_estimate({{1, 20}}, -1, 1);
  CHECK((sweep.low > 0 && sweep.low < 0.7 && sweep.high == 1));
}

/// In how many of the runs the interval misses, where each network has a strength of its own in
/// each seat, and each pairing has a quirk. All three vary by up to `spread`.
int runs_misled_by_networks(int runs, Intervals intervals, double spread, bool knows_networks) {
  int missed = 0;
  for (int run = 0; run < runs; ++run) {
    Random random(run);
    std::array<std::array<double, networks_for_estimates + 2>, networks_for_estimates> effects{};
    for (auto& row : effects) {
      for (double& effect : row)
        effect = spread * (static_cast<double>(random.below(201)) / 100 - 1);
    }
    Tally tally(intervals);
    bool misses = false;
    for (int game = 1; game <= 896; ++game) {
      const auto [first, second] = pairing_of(game);
      const double wins = 0.5 + effects[first][networks_for_estimates] + effects[second].back() +
                          effects[first][second];
      Played played{random.chance(wins) ? Value::win : Value::loss};
      if (knows_networks) played.networks = {first, second};
      tally.add(played);
      if (game % (intervals == Intervals::running ? 112 : 896) != 0) continue;
      const Estimate advantage = tally.advantage();
      misses = misses || advantage.low > 0 || advantage.high < 0;
    }
    missed += misses ? 1 : 0;
  }
  return missed;
}

TEST_CASE("intervals allow for the differences between networks" * doctest::test_suite("slow")) {
  constexpr int runs = 200;
  for (const double spread : {0.0, 0.04, 0.08, 0.16}) {
    CAPTURE(spread);
    // An exact 95% interval would miss in more than 16 runs once in fifty tries.
    for (const Intervals intervals : {Intervals::fixed, Intervals::running})
      CHECK(runs_misled_by_networks(runs, intervals, spread, true) <= 16);
  }
  CHECK(runs_misled_by_networks(runs, Intervals::running, 0.16, false) > runs / 5);
}

TEST_CASE("each network meets each other once in each seat") {
  std::set<Pairing> pairings;
  constexpr int count = networks_for_estimates * (networks_for_estimates - 1);
  for (int game = 0; game < count; ++game) {
    CHECK(pairing_of(game)[0] != pairing_of(game)[1]);
    pairings.insert(pairing_of(game));
  }
  CHECK(pairings.size() == count);
}

TEST_CASE("a repeated game counts once") {
  Series series(false, [](std::uint64_t number, const Budget& /*budget*/) {
    return number % 10 == 0 ? Played{Value::loss, {1, 0}} : Played{Value::win, {0, 1}};
  });
  series.extend(100, {});
  CHECK(series.played() == 100);
  CHECK(series.tally().advantage().samples == 2);
  CHECK(series.tally().advantage().estimate == 0);
}

Rung rung(int effort, double low, double high, double least_gain = 0.2) {
  return {.player = "",
          .effort = effort,
          .games = 100,
          .advantage = {(low + high) / 2, low, high, 100},
          .gain = Estimate{0.5, least_gain, 1, 100}};
}

TEST_CASE("a game is even only with skill and a narrow interval") {
  const auto judged = [](const Rung& top) { return judge_ladder(std::array{top}); };
  CHECK(judged(rung(64, 0.01, 0.5)).verdict == Favour::first);
  CHECK(judged(rung(64, -0.5, -0.01)).verdict == Favour::second);
  CHECK(judged(rung(64, -0.05, 0.09)).verdict == Favour::even);
  CHECK(judged(rung(64, -0.05, 0.11)).doubt == Doubt::few_games);
  CHECK(judged(rung(64, -0.05, 0.05, -0.1)).doubt == Doubt::weak_players);
  CHECK(judged(rung(4, -0.05, 0.05)).doubt == Doubt::weak_players);
  CHECK(judged(rung(0, 0.3, 0.5)).doubt == Doubt::weak_players);
  Rung flawless = rung(4, -0.05, 0.05, -0.1);
  flawless.is_flawless = true;
  CHECK(judged(flawless).verdict == Favour::even);
  Rung endless = rung(64, -0.05, 0.05);
  endless.cut_off.estimate = 0.9;
  CHECK(judged(endless).doubt == Doubt::endless_games);
  Rung repeated = rung(64, -0.5, 0.5);
  repeated.games = 1000;
  CHECK(judged(repeated).doubt == Doubt::repeated_games);
}

TEST_CASE("a trend needs intervals that lie apart") {
  const auto trend = [](const Rung& weak, const Rung& top) {
    return trend_of(std::array{weak, top});
  };
  CHECK(trend(rung(0, -0.1, 0.1), rung(4, 0.2, 0.4)) == Trend::grows);
  CHECK(trend(rung(0, -0.3, -0.1), rung(4, -0.8, -0.4)) == Trend::grows);
  CHECK(trend(rung(0, 0.5, 0.7), rung(4, 0.1, 0.3)) == Trend::fades);
  CHECK(trend(rung(0, 0.5, 0.7), rung(4, -0.1, 0.1)) == Trend::fades);
  CHECK(trend(rung(0, 0.1, 0.3), rung(4, -0.4, -0.2)) == Trend::reverses);
  CHECK(trend(rung(0, -0.1, 0.3), rung(4, 0.2, 0.4)) == Trend::unclear);
}

TEST_CASE("moves are taken apart and mirrored by their cells") {
  const Cells cells(Picture::grid(3, 10));
  CHECK(cells.parts_of("a1xa10").cells == std::vector<std::string>{"a1", "a10"});
  CHECK(cells.parts_of("a1xa10").kind == "_x_");
  CHECK(cells.mirrored("a1-b2", Mirror::half_turn) == "c10-b9");
  CHECK(cells.mirrored("a1-b2", Mirror::left_right) == "c1-b2");
  CHECK(cells.mirrored("a1-b2", Mirror::top_bottom) == "a10-b9");
  CHECK(cells.mirrored("b10", Mirror::diagonal) == "a9");
  CHECK(cells.mirrored("a1", Mirror::diagonal).empty());
  CHECK(cells.mirrored("pass", Mirror::half_turn) == "pass");
}

TEST_CASE("where the strong player sees the end, it has the table's value and keeps it") {
  const auto game = built_in("connect4", "columns=4 rows=4");
  Solver solver(*game, {.engine = Engine::retrograde});
  const auto value_of = [&](const State& state) {
    return solver.ask(state, {}, {}, {.line = false}).verdict.at_least;
  };
  StrongPlayer player = Trainer(*game, game->start(), 1).train(2, {});
  Random random(1);
  std::vector<Successor> moves;
  int proved = 0;
  for (int played = 0; played < 30; ++played) {
    player.evaluation = static_cast<Evaluation>(played % 3);
    for (State state = game->start(); !game->result(state); state = random.pick(moves).next) {
      game->successors(state, moves);
      const StrongChoice choice = player.choose(state, 60, random, {});
      if (!choice.saw_the_end) continue;
      ++proved;
      CHECK(2 * choice.points == static_cast<int>(value_of(state)));
      CHECK(opposite(value_of(moves[choice.move].next)) == value_of(state));
    }
  }
  CHECK(proved > 100);
}

TEST_CASE("a strong player is the same however its training was cut up") {
  const auto game = built_in("connect4");
  const auto judgement = [&](Trainer& trainer) {
    Random random(1);
    return trainer.train(4, {}).choose(game->start(), 20, random, {}).points;
  };
  Trainer at_once(*game, game->start(), 7);
  Trainer in_parts(*game, game->start(), 7);
  in_parts.train(2, {});
  Player hurried{Player::Kind::strong, 4};
  CHECK_FALSE(hurried.train_within(in_parts, Budget().within(0)));
  for (double seconds = 1e-4; !hurried.train_within(in_parts, Budget().within(seconds));)
    seconds *= 1.5;
  CHECK(judgement(at_once) == judgement(in_parts));
}

TEST_CASE("the strong player drops playouts where random games are very long") {
  const auto brief = built_in("connect4");
  CHECK_FALSE(RandomPlay(*brief, brief->start(), {}).wanders());
  const auto lengthy = built_in("ludicitude");
  const StrongPlayer player = Trainer(*lengthy, lengthy->start(), 1).train(0, {});
  CHECK(player.sample->wanders());
  CHECK(player.evaluation == Evaluation::learned);
}

TEST_CASE("strong beats mcts at the same effort" * doctest::test_suite("slow")) {
  const auto game = built_in("connect4");
  const Match match{{}, Player::named("strong:3"), Player::named("mcts:3"), 40};
  const PlaytestResult result =
      playtest(*game, nullptr, game->start(), with_training(*game, game->start(), match, {}), {});
  REQUIRE(result.figures.back().first == "gain");
  CHECK(result.figures.back().second.low > 0.3);
}

TEST_CASE("an interrupted ladder gives the rungs that it finished") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  const Budget budget{.progress = [](std::string_view stage, std::uint64_t, std::uint64_t) {
    if (stage == "playing strong:5") set_interrupted(true);
  }};
  const Balance balance = estimate_balance(*game, game->start(), {.effort = 5}, budget);
  CHECK_THROWS_AS(estimate_balance(*game, game->start(), {}, budget), Stopped);
  set_interrupted(false);
  CHECK_FALSE(balance.complete);
  CHECK(balance.ladder.back().player == "strong:4");
}

}  // namespace solve::testing::balance_tests
