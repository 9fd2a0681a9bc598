// The facts that proofs of draws rely on, against minimax by the plain rules.
#include <doctest/doctest.h>

#include "solver/model/game_engines.hpp"
#include "solver/proofs/proof_file.hpp"
#include "solver/strategy/fact_prover.hpp"
#include "tests/coucou/minimax.hpp"

namespace solve::coucou::facts_tests {

struct Subject {
  explicit Subject(const std::string& rules)
      : game(testing::built_in("coucou", rules)),
        typed(game->rules()),
        oracle(game->engines().searcher(1 << 22)) {}

  bool holds(const AndOrNode& at) { return minimax.holds(at.state.as<Position>(), at.our_turn); }

  std::unique_ptr<AnyGame> game;
  Coucou typed;
  PlainValues minimax{typed};
  std::unique_ptr<Oracle> oracle;
  FactProver prover{*game, *oracle};
};

/// With some colours and marks changed at random, as far as the key stays the same.
Position repainted(const DrawFacts& facts, Position position, Random& random) {
  const DrawFacts::Key key = facts.key({State::of(position)});
  for (const int cell : EachBit(position.own | position.enemy)) {
    Position next = position;
    if (random.chance(0.5)) next.served ^= bit<Uint128>(cell);
    if (random.chance(0.5)) {
      next.own ^= bit<Uint128>(cell);
      next.enemy ^= bit<Uint128>(cell);
    }
    if (facts.key({State::of(next)}) == key) position = next;
  }
  return position;
}

TEST_CASE("we hold in every variant that a claim or a sure hold covers") {
  Random random(1);
  int cited = 0;
  int refused = 0;
  for (const char* rules : {"size=3", "size=3 nest=tempo", "board=triangle raise=any",
                            "board=triangle nest=off", "raise=1", "nest=tempo", "raise=2"}) {
    Subject subject(rules);
    const FactChecker& checker = subject.prover.checker();
    for (int trial = 0; trial < 16; ++trial) {
      const int empty = 2 + static_cast<int>(random.below(6));
      Position position =
          position_with(subject.typed, empty, static_cast<int>(random.below(9)), random);
      const AndOrNode root{State::of(position), random.chance(0.5)};
      if (subject.holds(root)) subject.prover.prove(root, {});
      position = repainted(checker.facts(), position, random);
      for (std::uint32_t pair = 0; pair < 9 * 9; ++pair) {
        position.own_reserve = pair / 9;
        position.enemy_reserve = pair % 9;
        const AndOrNode variant{State::of(position), root.our_turn};
        INFO(std::string(rules), ": ", subject.game->format(variant.state));
        const bool is_sure = checker.facts().sure_hold(variant).has_value();
        const bool has_claim = !is_sure && checker.has_claim(variant);
        if (is_sure || has_claim) REQUIRE(subject.holds(variant));
        ++(has_claim ? cited : refused);
      }
    }
  }
  CHECK(cited > 500);
  CHECK(refused > 500);
}

TEST_CASE("no choice of moves passes for a hold in a lost position") {
  using Kind = ProofStep::Kind;
  Random random(2);
  Subject subject("size=3");
  FactChecker& checker = subject.prover.checker();
  std::vector<AnyMove> moves;
  const auto any_step = [&](const AndOrNode& at) -> ProofStep {
    if (checker.facts().sure_hold(at) || subject.game->result(at.state)) return {Kind::finished};
    if (checker.has_claim(at)) return {Kind::claimed};
    subject.game->moves(at.state, moves);
    return {at.our_turn ? Kind::move : Kind::replies,
            static_cast<std::uint32_t>(random.below(moves.size()))};
  };
  int lost = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const AndOrNode root{State::of(position_with(subject.typed, 1 + trial % 7, trial % 5, random)),
                         random.chance(0.5)};
    if (subject.holds(root)) {
      subject.prover.prove(root, {});
      continue;
    }
    ++lost;
    CHECK_THROWS_AS(checker.check(root, any_step, {}), BadProof);
    for (const Kind kind : {Kind::finished, Kind::claimed, Kind::in_haven}) {
      CHECK_THROWS_AS(
          checker.check(root, [&](const AndOrNode& /*at*/) { return ProofStep{kind}; }, {}),
          BadProof);
    }
  }
  CHECK(lost > 50);
}

TEST_CASE("facts are offered only where they are proved") {
  for (const char* rules : {"capture=return", "capture=off", "exhausted=lose", "size=5"})
    CHECK_FALSE(testing::built_in("coucou", rules)->draw_facts());
  for (const auto& [rules, suits] : {std::pair{"pieces=22", true}, {"pieces=23", false}}) {
    const auto game = testing::built_in("coucou", rules);
    CHECK(FactProver::suits(*game, game->start()) == suits);
  }
}

}  // namespace solve::coucou::facts_tests
