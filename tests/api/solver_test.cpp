#include "solver/api/solver.hpp"

#include <doctest/doctest.h>

#include "solver/proofs/proof_output.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::solver_tests {

constexpr std::uint64_t mebibyte = 1 << 20;

TEST_CASE("both engines give one answer, and say which of them gave it") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  Solver full(*game, {.engine = Engine::retrograde});
  Solver search(*game, {.engine = Engine::search});
  const Answer solved = full.ask(game->start(), {}, {}, {.moves = true});
  const Answer searched = search.ask(game->start(), {}, {}, {.moves = true});
  REQUIRE((solved.complete && searched.complete));
  CHECK(solved.verdict == searched.verdict);
  REQUIRE(solved.moves.size() == 4);
  for (std::size_t i = 0; i < 4; ++i) CHECK(solved.moves[i].verdict == searched.moves[i].verdict);
  CHECK(solved.how.engine == Engine::retrograde);
  CHECK(solved.how.positions.value().counts.positions() == 12031);
  CHECK(searched.how.engine == Engine::search);
  CHECK_FALSE(searched.how.positions);
}

TEST_CASE("how a position is known does not depend on the order of the questions") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  const State later = play_moves(*game, game->start(), "1 2 3");
  Solver solver(*game, {.engine = Engine::retrograde});
  CHECK_FALSE(solver.ask(later, {}, {}).how.positions);
  CHECK(solver.lease(game->start(), {}, {FullSolve::never}).how().engine == Engine::search);
  CHECK(solver.ask(later, {.depth = 2}, {}).how.engine == Engine::search);
  CHECK(solver.lease(later, {}, {FullSolve::never}).how().engine == Engine::retrograde);
}

TEST_CASE("the search and the tables share one budget of memory") {
  const auto game = built_in("connect4", "columns=4 rows=4");
  const Budget budget{.memory = 128 * mebibyte};
  Solver solver(*game);
  solver.ask(game->start(), {.depth = 4}, budget);
  CHECK(solver.held_bytes() == budget.memory);
  const std::uint64_t table =
      solver.lease(game->start(), budget, {FullSolve::always}).table->bytes();
  CHECK(solver.held_bytes() == table);
  solver.ask(game->start(), {.depth = 4}, budget);
  CHECK(solver.held_bytes() == budget.memory);
  CHECK(solver.lease(game->start(), budget).budget.memory == budget.memory - table);
}

TEST_CASE("a lease outlives later questions, and its memory counts until it ends") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  const State left = play_moves(*game, game->start(), "1 1 1");
  const State middle = play_moves(*game, game->start(), "2 2 2 3 3 3");
  Solver solver(*game, {.storage = Storage::hashed});
  std::optional<Lease> first = solver.lease(left, {}, {FullSolve::always});
  const Outcome outcome = first->table->probe(left);
  const Lease second = solver.lease(middle, {}, {FullSolve::always});
  REQUIRE(second.table != first->table);
  CHECK(first->table->probe(left) == outcome);
  CHECK(solver.held_bytes() == first->table->bytes() + second.table->bytes());
  CHECK(second.budget.memory == Budget().memory - solver.held_bytes());
  first.reset();
  CHECK(solver.held_bytes() == second.table->bytes());
}

TEST_CASE("a proof is made by one search, which later questions still have") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  const ScratchFolder folder;
  const Budget budget{.memory = 128 * mebibyte};
  Solver solver(*game, {.engine = Engine::search});
  const std::weak_ptr<Oracle> search =
      solver.lease(game->start(), budget, {.search = SearchMemory::half}).oracle;
  CHECK(solver.prove(game->start(), {}, folder.path("proof"), budget).steps > 0);
  CHECK(solver.ask(game->start(), {}, budget).complete);
  REQUIRE_FALSE(search.expired());
  CHECK(search.lock()->nodes() > 0);
  CHECK(solver.held_bytes() == budget.memory / 2);
}

TEST_CASE("a budget that has run out gives an open answer, and a demanded solve is refused") {
  const auto game = built_in("connect4");
  const Answer answer = Solver(*game).ask(game->start(), {}, Budget().within(0));
  CHECK_FALSE(answer.complete);
  CHECK_FALSE(answer.verdict.value());
  Solver full(*game, {.engine = Engine::retrograde});
  CHECK_THROWS_AS(full.ask(game->start(), {}, {.memory = 4 * mebibyte}), ResourceError);
}

TEST_CASE("an outcome that is not known stays unknown over a move") {
  for (const Turn turn : {Turn::passes, Turn::stays}) {
    CHECK_FALSE(Outcome().for_mover(turn).exists());
    CHECK(Verdict().for_mover(turn) == Verdict());
    for (const Outcome outcome : {Outcome::win(3), Outcome::draw(), Outcome::loss(0)}) {
      CHECK(outcome.for_mover(turn).after_move(turn) == outcome);
      CHECK(Verdict::of(outcome).for_mover(turn) == Verdict::of(outcome.for_mover(turn)));
    }
  }
  CHECK(Outcome::win(3).for_mover(Turn::stays) == Outcome::win(4));
  CHECK(Outcome::win(3).for_mover() == Outcome::loss(4));
}

}  // namespace solve::testing::solver_tests
