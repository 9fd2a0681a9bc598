#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/conformance/suite.hpp"
#include "tests/engine/toy_games.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::engine_tests {

template <Game G>
std::unique_ptr<AnyGame> toy(const std::string& rules) {
  return make_any_game<G>(rules_from(G::info(), rules));
}

std::string first_fault(const AnyGame& game, int games = 10) {
  for (const ConformanceCheck& check : check_conformance(game, {.games = games}, {})) {
    if (check.status == ConformanceCheck::Status::failed) return check.name + ": " + check.detail;
  }
  return "";
}

/// After n rounds, every win and loss within n plies is known, and the rest count as draws.
std::vector<Outcome> by_value_iteration(const Maze& maze) {
  std::vector<Outcome> outcomes(Maze::rooms, Outcome::draw());
  for (std::vector<Outcome> before; before != outcomes;) {
    before = outcomes;
    for (int room = 0; room < Maze::rooms; ++room) {
      outcomes[room] = maze.result(room) ? Outcome::of(*maze.result(room), 0) : Outcome();
      for (const int next : maze.doors[room])
        outcomes[room] = std::max(outcomes[room], before[next].for_mover());
    }
  }
  return outcomes;
}

TEST_CASE("a game with only the required hooks conforms, and is solved as its theory says") {
  CHECK(first_fault(*toy<Subtraction>("")) == "");
  const auto game = toy<Subtraction>("heap=999");
  const auto table = solved(*game, Storage::hashed);
  for (int heap = 0; heap <= 999; ++heap) {
    const Outcome theory = heap % 4 == 0 ? Outcome::loss(heap / 2) : Outcome::win(heap / 4 * 2 + 1);
    REQUIRE((table->probe(State::of(heap)) == theory));
  }
  CHECK((table->counts() == Counts{750, 250, 0}));
}

TEST_CASE("the fixed point equals value iteration on random graphs") {
  Counts seen;
  for (int seed = 0; seed < 20; ++seed) {
    const auto game = toy<RankedMaze>("seed=" + std::to_string(seed));
    const std::vector<Outcome> expected = by_value_iteration(Maze(game->rules()));
    for (const auto& [storage, method] :
         {std::pair{Storage::hashed, Method::fastest}, {Storage::dense, Method::fastest}}) {
      with_threads(seed % 2 == 0 ? 1 : 8, [&, storage = storage, method = method] {
        const auto table = solved(*game, storage, method);
        for (int room = 0; room < Maze::rooms; ++room) {
          const Outcome outcome = table->probe(State::of(room));
          REQUIRE((!outcome.exists() || outcome == expected[room]));
        }
        seen += table->counts().value();
      });
    }
  }
  CHECK(std::min({seen.win, seen.loss, seen.draw}) > 1000);
}

TEST_CASE("the conformance suite names each planted fault") {
  CHECK(first_fault(*toy<Maze>("")) == "");
  CHECK(first_fault(*toy<Maze>("fault=notation")).starts_with("positions read back"));
  CHECK(first_fault(*toy<Maze>("fault=key")).starts_with("equal keys"));
  CHECK(first_fault(*toy<Maze>("fault=stage")).starts_with("stages never fall"));
  CHECK(first_fault(*toy<RankedMaze>("fault=ranking")).starts_with("fast solvers agree"));
}

TEST_CASE("every game conforms under its default rules" * doctest::test_suite("slow")) {
  for (const tools::GameEntry& entry : catalog()) {
    if (entry.make) CHECK(first_fault(*entry.make(Rules(entry.info.options)), 5) == "");
  }
}

TEST_CASE("small games conform, engines included") {
  for (const auto& [name, rules] : {std::pair("fourmi", "board=triangle take=3 play=normal"),
                                    std::pair("coucou", "board=triangle size=3 pieces=6"),
                                    std::pair("connect4", "columns=4 rows=3")}) {
    for (const auto& check : check_conformance(*built_in(name, rules), {.games = 10}, {})) {
      INFO(check.name, ": ", check.detail);
      CHECK((check.status == ConformanceCheck::Status::passed ||
             check.detail == "the game has no dense ranking"));
    }
  }
}

TEST_CASE("a board too large to solve conforms") {
  CHECK(first_fault(*built_in("fourmi", "board=triangle size=8"), 1) == "");
}

TEST_CASE("discovery stops at the memory budget, and any solve at the deadline") {
  const auto game = built_in("connect4");
  const State start = game->start();
  CHECK_THROWS_AS(game->engines().space(Storage::hashed, {&start, 1}, {.memory = 1 << 20}),
                  ResourceError);
  CHECK_THROWS_AS(game->engines().space(Storage::hashed, {&start, 1}, Budget().within(0)), Stopped);
}

TEST_CASE("narrow cells keep outcomes and their order, and refuse what they cannot hold") {
  for (const CellFormat format : {CellFormat::odd_wins, CellFormat::even_wins}) {
    for (int cell = 1; cell <= 255; ++cell) {
      CHECK(to_narrow(from_narrow(cell, format)) == cell);
      CHECK((from_narrow(cell - 1, format) < from_narrow(cell, format)));
    }
  }
  CHECK_THROWS_AS(to_narrow(Outcome::win(max_narrow_distance + 1)), ResourceError);
}

TEST_CASE("the processor's bit instructions agree with the plain loops") {
  Random random(1);
  for (const CpuPath path : available_cpu_paths()) {
    use_cpu_path(path);
    for (int sample = 0; sample < 200; ++sample) {
      const std::uint64_t bits = random.below(UINT64_MAX);
      const std::uint64_t mask = random.below(UINT64_MAX);
      CHECK(on_best_cpu_path([&](auto own) { return extract_bits<own>(bits, mask); }) ==
            extract_bits(bits, mask));
      CHECK(on_best_cpu_path([&](auto own) { return deposit_bits<own>(bits, mask); }) ==
            deposit_bits(bits, mask));
      CHECK(deposit_bits(extract_bits(bits, mask), mask) == (bits & mask));
    }
  }
}

}  // namespace solve::testing::engine_tests
