#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/retrograde/plain/plain_tier.hpp"
#include "solver/saving/saved_solve.hpp"
#include "solver/store/verify.hpp"
#include "tests/cluster/threads_as_ranks.hpp"
#include "tests/engine/web.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::hashed_tests {

std::unique_ptr<AnyGame> web(const std::string& rules, const std::string& source = "web") {
  const Rules own = rules_from(Web::info(), rules);
  return std::make_unique<GameAdapter<Web>>(Web::info(), own, own, source);
}

/// The slow twin, by room, with no outcome where play never comes. After n rounds, every win and
/// loss within n plies is known, and the rest count as draws.
std::vector<Outcome> by_value_iteration(const Web& game) {
  std::vector<int> rooms = {0};
  std::vector<Outcome> outcomes(game.doors.size());
  outcomes[0] = Outcome::draw();
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    for (const Web::Door door : game.doors[rooms[i]]) {
      if (!std::exchange(outcomes[door.to], Outcome::draw()).exists()) rooms.push_back(door.to);
    }
  }
  for (std::vector<Outcome> before; before != outcomes;) {
    before = outcomes;
    for (const int room : rooms) {
      const std::optional<Value> result = game.result(Web::at(room));
      Outcome best = result ? Outcome::of(*result, 0) : Outcome();
      for (const auto [to, turn] : game.doors[room]) {
        const Value next = before[to].value();
        const Value own = turn == Turn::stays ? next : opposite(next);
        best = std::max(best, Outcome::of(own, before[to].distance() + 1));
      }
      outcomes[room] = best;
    }
  }
  return outcomes;
}

Counts check_against_twin(const AnyGame& game, const Table& table) {
  const Web rules(game.rules());
  const std::vector<Outcome> expected = by_value_iteration(rules);
  Counts counts;
  int wrong = 0;
  for (int room = 0; room < std::ssize(expected); ++room) {
    if (expected[room].exists()) counts.add(expected[room].value(), 1);
    if (rules.doors[room].empty()) continue;
    if (table.probe(State::of(Web::at(room))) != expected[room]) ++wrong;
  }
  CHECK(wrong == 0);
  CHECK((table.counts() == counts));
  return counts;
}

TEST_CASE("hashed storage equals value iteration, with extra turns, loops, layers and stages") {
  for (const std::string shape : {"loops", "layered", "staged"}) {
    Counts seen;
    for (int seed = 0; seed < 12; ++seed) {
      const std::string rules = "shape=" + shape + " seed=" + std::to_string(seed) +
                                " again=" + std::to_string(seed % 4 * 25);
      CAPTURE(rules);
      const auto game = web(rules);
      with_threads(seed % 3 == 0 ? 4 : 1,
                   [&] { seen += check_against_twin(*game, *solved(*game, Storage::hashed)); });
    }
    CHECK(std::min({seen.win, seen.loss, seen.draw}) > 100);
  }
}

TEST_CASE("so does a game of more layers than a mark can count") {
  const auto game = web("shape=layered rows=300 width=30 again=20");
  check_against_twin(*game, *solved(*game, Storage::hashed));
}

TEST_CASE("so does a tier whose moves fill several bins" * doctest::test_suite("slow")) {
  const auto game = web("rows=12 width=30000 again=20");
  with_threads(3, [&] {
    const auto table = solved(*game, Storage::hashed);
    REQUIRE(table->slots() > 1 << 17);
    check_against_twin(*game, *table);
  });
}

TEST_CASE("layers are found where no stage is declared, and then no move is stored") {
  const auto scratch_a_slot = [](const std::string& rules) {
    const auto game = web(rules + " width=600");
    const State start = game->start();
    const HashedSpace space(*game, {&start, 1}, {});
    REQUIRE(space.tier_count() == 1);
    return plain_scratch_bytes(space, 0) / space.tier_size(0);
  };
  CHECK(scratch_a_slot("shape=layered") == 4);
  CHECK(scratch_a_slot("shape=loops") > 12);
}

TEST_CASE("a key with more bits than declared is a fault, and never a shorter key") {
  struct Liar : Web {
    using Web::Web;
    static int key_bits() { return 64; }
  };
  const auto game = make_any_game<Liar>(rules_from(Web::info(), ""));
  CHECK_THROWS_AS(solved(*game, Storage::hashed), std::logic_error);
}

TEST_CASE("workers make a game from its source, and write the file of one process") {
  const ScratchFolder folder;
  for (const std::string shape : {"loops", "layered", "staged"}) {
    const auto game = web("again=30 shape=" + shape, "first text");
    const Attempt attempt{Storage::hashed, game->start()};
    const std::string one = folder.path(shape + "-one");
    const std::string three = folder.path(shape + "-three");
    check_against_twin(*game, *solve_to_file(*game, attempt, one, {}).table);
    as_ranks(3, [&](Cluster& cluster) {
      const auto make = [](const GameSpec& spec) {
        const Rules rules = spec.rules_for(Web::info());
        if (spec.source != "first text") throw std::logic_error("the source did not arrive");
        return std::make_unique<GameAdapter<Web>>(Web::info(), rules, rules, spec.source);
      };
      if (cluster.rank() != 0) return serve_tasks(cluster, make, {solve_task()}, {});
      solve_to_file(*game, attempt, three, {.cluster = &cluster});
      dismiss(cluster);
    });
    CHECK((contents_of(one) == contents_of(three)));
    CHECK(TableFile::open(one).header().key_bytes == 11);
    CHECK_FALSE(verify_table(*game, TableFile::open(one), std::nullopt, {}).wrong.has_value());
    // The same graph with every turn passing has other values.
    CHECK(verify_table(*web("shape=" + shape, "first text"), TableFile::open(one), std::nullopt, {})
              .wrong.has_value());
    CHECK_THROWS_WITH_AS(
        space_for(*web("again=30 shape=" + shape, "other text"), TableFile::open(one), {}),
        doctest::Contains("another text"), InputError);
  }
}

TEST_CASE("workers take part in jobs of any kind, and go on after one fails") {
  const auto game = web("seed=7");
  const auto add_up = [](const AnyGame& own, std::string_view details, Cluster& cluster) {
    cluster.agree_on([&] {
      if (details == "fail" && cluster.rank() == 2) throw ResourceError("short of something");
    });
    return cluster.all_sum(own.rules().number("seed") * cluster.rank());
  };
  as_ranks(3, [&](Cluster& cluster) {
    const auto make = [](const GameSpec& spec) {
      return make_any_game<Web>(spec.rules_for(Web::info()));
    };
    const auto part = [&](const AnyGame& own, std::string_view details, Cluster& all,
                          const Budget& /*budget*/) { add_up(own, details, all); };
    if (cluster.rank() != 0) return serve_tasks(cluster, make, {{"sum", part}}, {});
    std::uint64_t sum = 0;
    const auto lead = [&](std::string_view details) {
      lead_task(cluster, "sum", *game, details, [&] { sum = add_up(*game, details, cluster); });
    };
    CHECK_THROWS_WITH_AS(lead("fail"), "short of something", ResourceError);
    lead("");
    CHECK(sum == 21);
    dismiss(cluster);
  });
}

TEST_CASE("a solve that was only worth a try gives up past its keys, with memory to spare") {
  const auto game = web("shape=staged rows=150 width=500 again=10");
  Attempt attempt{Storage::hashed, game->start()};
  attempt.most_keys = 1000;
  CHECK_THROWS_AS(number_positions(*game, attempt, {}), TooManyKeys);
}

TEST_CASE("a sample that the game's own guess disputes leaves the question to the search" *
          doctest::test_suite("slow")) {
  const auto game = built_in("coucou", "board=triangle nest=tempo capture=return");
  CHECK(attempts_for(*game, game->start(), {.table = false}, {}).empty());
}

TEST_CASE("past the memory, a saved solve keeps its keys on disk and writes the same bytes") {
  const ScratchFolder folder;
  const auto game = web("shape=staged rows=150 width=500 again=10");
  const Attempt attempt{Storage::hashed, game->start()};
  const Budget tight{1 << 18};
  CHECK_THROWS_AS(number_positions(*game, attempt, tight), ResourceError);
  solve_to_file(*game, attempt, folder.path("roomy"), {});
  solve_to_file(*game, attempt, folder.path("tight"), tight);
  CHECK((contents_of(folder.path("roomy")) == contents_of(folder.path("tight"))));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 2);
}

}  // namespace solve::testing::hashed_tests
