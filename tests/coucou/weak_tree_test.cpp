#include <doctest/doctest.h>
#include <fmt/format.h>

#include "games/coucou/engines/endgame.hpp"
#include "games/coucou/engines/game.hpp"
#include "games/coucou/engines/tree.hpp"
#include "solver/base/parallel.hpp"
#include "solver/search/search.hpp"
#include "solver/search/weak/parallel_solver.hpp"
#include "tests/coucou/minimax.hpp"

namespace solve::coucou::weak_tree_tests {

Coucou game_of(const std::string& rules) {
  return Coucou(testing::rules_from(Coucou::info(), rules));
}

std::unique_ptr<search::WeakSolver> solver_of(const Coucou& game, std::uint64_t table_bytes,
                                              int threads) {
  return std::make_unique<search::ParallelWeakSolver<WeakTree>>(WeakTree(game), table_bytes,
                                                                threads);
}

TEST_CASE("a move shifts each pair of reserves to its own bit") {
  for (int empty = 1; empty <= ReserveSets::most_cells; ++empty) {
    for (int attacker = 1; attacker < 26; ++attacker) {
      for (int defender = 1; defender < 26; ++defender) {
        const ReserveSet own = ReserveSets::only(attacker, defender, empty);
        for (const Role mover : {Role::attacker, Role::defender}) {
          for (const MoveCost cost : {MoveCost::placement, MoveCost::capture}) {
            const ReserveSet after =
                ReserveSets::only(attacker - (mover == Role::attacker ? 1 : 0),
                                  defender - (mover == Role::defender ? 1 : 0),
                                  empty - (cost == MoveCost::placement ? 1 : 0));
            REQUIRE(reserve_sets.before(after, Role::attacker, cost, mover, empty) ==
                    (after != 0 ? own : 0));
          }
        }
      }
    }
  }
}

TEST_CASE("a result holds for every pair of reserves that it lists") {
  Random random(5);
  int carried_over = 0;
  for (const char* rules :
       {"size=3", "board=triangle nest=tempo", "board=triangle raise=any", "raise=1"}) {
    const Coucou game = game_of(rules);
    const WeakTree tree(game);
    Endgame endgame(tree);
    PlainValues minimax(game);
    for (int trial = 0; trial < 25; ++trial) {
      const int empty = 1 + static_cast<int>(random.below(7));
      Position position = position_with(game, empty, static_cast<int>(random.below(11)), random);
      const Role mover = random.chance(0.5) ? Role::attacker : Role::defender;
      const WeakTree::Node node = tree.root(State::of(position), mover == Role::attacker);
      const auto known = tree.static_result(node);
      const WeakTree::Result result = known ? *known : endgame.settle(node);
      for (int pair = 0; pair < 16 * 16; ++pair) {
        const int attacker = pair / 16;
        const int defender = pair % 16;
        if ((ReserveSets::only(attacker, defender, empty) & result.variants) == 0) continue;
        position.own_reserve = mover == Role::attacker ? attacker : defender;
        position.enemy_reserve = mover == Role::attacker ? defender : attacker;
        INFO(std::string(rules), ": ", game.format(position));
        REQUIRE(minimax.holds(position, mover == Role::defender) ==
                (result.succeeds == (mover == Role::defender)));
        ++carried_over;
      }
    }
  }
  CHECK(carried_over > 1000);
}

TEST_CASE("the weak solver agrees with minimax on small boards, under every reading" *
          doctest::test_suite("slow")) {
  Random random(6);
  for (const char* nest : {"take-back", "tempo", "off"}) {
    for (const char* board : {"size=3", "board=triangle size=3"}) {
      const Coucou game = game_of(fmt::format("{} nest={} raise={}", board, nest,
                                              random.pick(std::array{"0", "1", "2", "any"})));
      PlainValues minimax(game);
      // One table serves all the reserves, so that a proof carried too far would show.
      const auto solver = solver_of(game, random.chance(0.5) ? 1 << 12 : 1 << 24, 1);
      for (int trial = 0; trial < 40; ++trial) {
        const int empty = std::min(game.pyramid().cell_count(), 9 + trial % 2);
        const Random board_draws(trial / 8);
        Random same_board = board_draws;
        Position position = position_with(game, empty, 0, same_board);
        const auto pieces = static_cast<std::uint32_t>(empty + random.below(14));
        position.own_reserve = static_cast<std::uint32_t>(random.below(pieces + 1));
        position.enemy_reserve = pieces - position.own_reserve;
        for (const bool our_turn : {true, false}) {
          INFO(std::string(board), " ", std::string(nest), ": ", game.format(position));
          REQUIRE(solver->holds(State::of(position), our_turn, {}) ==
                  minimax.holds(position, our_turn));
        }
      }
    }
  }
}

TEST_CASE("on the real boards, threads and turns of the weak solver agree with alpha-beta" *
          doctest::test_suite("slow")) {
  Random random(7);
  std::array<int, 2> answers{};
  with_threads(3, [&] {
    for (const char* rules : {"nest=take-back", "nest=tempo", "board=triangle"}) {
      const Coucou game = game_of(rules);
      const auto solver = solver_of(game, 1 << 22, 3);
      const auto plain =
          search::make_tree_searcher(Tree<std::uint32_t>(game.pyramid(), game.readings()), 1 << 26);
      for (int trial = 0; trial < 24; ++trial) {
        Position position =
            position_with(game, 11 + trial % 4, static_cast<int>(random.below(11)), random);
        const std::uint32_t pieces = position.own_reserve + position.enemy_reserve;
        position.own_reserve = pieces / 2 + trial % 3 - 1;
        position.enemy_reserve = pieces - position.own_reserve;
        const State state = State::of(position);
        const bool our_turn = random.chance(0.5);
        std::optional<bool> holds;
        while (!holds) holds = solver->holds(state, our_turn, Budget().turn(0.01));
        INFO(std::string(rules), ": ", game.format(position));
        REQUIRE(holds == plain->holds(state, our_turn, {}));
        ++answers[*holds ? 1 : 0];
      }
    }
  });
  CHECK(std::ranges::min(answers) > 10);
}

TEST_CASE("one weak solver's update spares another the work, and changes no answer" *
          doctest::test_suite("slow")) {
  Random random(8);
  const Coucou game = game_of("");
  const auto sender = solver_of(game, 1 << 24, 1);
  const auto receiver = solver_of(game, 1 << 24, 1);
  const auto alone = solver_of(game, 1 << 24, 1);
  sender->receive({});
  for (int trial = 0; trial < 12; ++trial) {
    Position position = position_with(game, 13, 0, random);
    position.own_reserve = position.enemy_reserve = 8 + trial % 3;
    const bool our_turn = random.chance(0.5);
    sender->holds(State::of(position), our_turn, {});
    const SearchUpdate update = sender->take_update();
    receiver->receive(update);
    CHECK((receiver->take_update().weights == update.weights));
    // A result covers other reserves too.
    for (const int more : {0, 1}) {
      position.own_reserve += more;
      const State state = State::of(position);
      INFO(game.format(position));
      REQUIRE(receiver->holds(state, our_turn, {}) == alone->holds(state, our_turn, {}));
    }
  }
  CHECK(receiver->nodes() < alone->nodes() / 2);
}

TEST_CASE("the weak solver is offered only for the rules and boards that it covers") {
  CHECK(WeakTree::suits(game_of("")));
  for (const char* rules : {"capture=return", "exhausted=lose", "size=5"}) {
    CHECK_FALSE(WeakTree::suits(game_of(rules)));
  }
}

}  // namespace solve::coucou::weak_tree_tests
