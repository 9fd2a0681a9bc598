#include <map>

#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/api/solver.hpp"
#include "solver/base/random.hpp"
#include "solver/conformance/checks.hpp"
#include "solver/strategy/solution_tree.hpp"
#include "tests/support/coin_row.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::strategy_tests {

/// Plays a strategy against every reply, by the rules alone.
class Challenger {
 public:
  Challenger(const AnyGame& game, const SolutionTree& strategy)
      : game_(game), strategy_(strategy) {}

  bool is_beaten() { return is_beaten_at(strategy_.root()); }
  std::size_t positions() const { return is_open_.size(); }

 private:
  bool is_beaten_at(const AndOrNode& at) {
    if (const auto result = our_result(game_, at)) return !meets(*result, strategy_.goal());
    if (strategy_.haven() != nullptr && strategy_.haven()->contains(at)) return false;
    const auto [entry, is_new] = is_open_.try_emplace(least_image(game_, at), true);
    // A position that comes again within one line is a loop, and a loop is a draw.
    if (!is_new) return entry->second && strategy_.goal() == Goal::win;
    const auto choice = at.our_turn ? strategy_.choice(at.state) : std::nullopt;
    bool has_played = false;
    for (const NamedMove& move : named_moves(game_, at.state)) {
      if (at.our_turn && (!choice || move.name != choice->move.name)) continue;
      if (is_beaten_at(at.after(move.next, move.turn))) return true;
      has_played = true;
    }
    entry->second = false;
    return !has_played;
  }

  const AnyGame& game_;
  const SolutionTree& strategy_;
  std::map<AndOrNode, bool> is_open_;
};

void challenge(const AnyGame& game, const State& root, Engine engine) {
  INFO(game.info().name, " ", game.rules().as_flags(), " from ", game.format(root));
  const Budget budget{.memory = 1U << 30};
  Solver solver(game, {.engine = engine});
  const Lease source = solver.lease(root, budget, {.search = SearchMemory::half});
  const Value value = solver.ask(root, {}, budget).verdict.value().value();
  for (const bool our_turn : {true, false}) {
    const Value ours = our_turn ? value : opposite(value);
    if (ours == Value::loss) continue;
    const SolutionTree strategy(game, *source.oracle, {root, our_turn},
                                ours == Value::win ? Goal::win : Goal::hold, source.budget);
    CHECK_FALSE(Challenger(game, strategy).is_beaten());
  }
}

TEST_CASE("strategies from both engines stand against every reply") {
  for (const auto& [name, rules] : {std::pair{"fourmi", "board=triangle"},
                                    {"fourmi", "size=3"},
                                    {"connect4", "columns=4 rows=3"},
                                    {"coucou", "board=triangle size=3 pieces=5"},
                                    {"coucou", "board=triangle size=3 capture=return"},
                                    {"quixo", "size=3"}}) {
    const auto game = built_in(name, rules);
    Random random(1);
    State state = game->start();
    for (int ply = 0; ply < 4 && !game->result(state); ++ply) {
      challenge(*game, state, Engine::retrograde);
      challenge(*game, state, Engine::search);
      state = random.pick(named_moves(*game, state)).next;
    }
  }
}

TEST_CASE("strategies allow for extra turns") {
  for (int seed = 0; seed < 20; ++seed) {
    const auto game = make_any_game<CoinRow>(Rules(CoinRow::info().options).set("seed", seed));
    challenge(*game, game->start(), seed % 2 == 0 ? Engine::search : Engine::retrograde);
  }
}

TEST_CASE("a drawn strategy forces its way into a haven") {
  const auto game = built_in("ludicitude");
  challenge(*game, game->parse("a2:b,a3,a4,b1:y,b4c4:y,d3e3:b,d4,d5 b a1a5e1e5 a1a5e1e5"),
            Engine::search);
}

TEST_CASE("Coucou's real triangle is won against every reply" * doctest::test_suite("slow")) {
  const auto game = built_in("coucou", "board=triangle");
  challenge(*game, game->start(), Engine::search);
}

TEST_CASE("under every reading, no haven contradicts a full table" * doctest::test_suite("slow")) {
  const ConformanceSettings settings;
  const Budget budget;
  for (const char* reading :
       {"", "stuck=either", "stuck=none", "collect=ride", "slide=any", "goal=blockade",
        "stuck=either goal=blockade", "stuck=either collect=ride slide=any"}) {
    INFO(std::string(reading));
    const auto game = built_in("ludicitude", std::string("size=4 blocks=4 ") + reading);
    REQUIRE(game->shelter());
    conformance::Subject subject{*game, settings, budget};
    CHECK_NOTHROW(conformance::havens_hold(subject));
  }
  CHECK_FALSE(built_in("ludicitude", "stuck=step")->shelter());
}

}  // namespace solve::testing::strategy_tests
