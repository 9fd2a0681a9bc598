// tests/cli/test_chance.py holds small games to an exact solver. These hold the ways in which large
// games are solved to the way in which small ones are.
#include <doctest/doctest.h>

#include "solver/base/parallel.hpp"
#include "solver/odds/lookahead.hpp"
#include "solver/odds/odds_solver.hpp"
#include "solver/odds/strategy.hpp"

namespace solve::odds {
namespace {

/// Places in a row, with random choices, throws and moves. A move goes at most `back` places back,
/// so there are cycles of all sizes, and places to stall in. The game ends after the last place.
class RandomDiceGame final : public ChanceGame {
 public:
  RandomDiceGame(std::uint64_t seed, std::uint64_t places, std::uint64_t back, Goal goal,
                 bool is_for_one)
      : seed_(seed), places_(places), back_(back), traits_{{}, goal, is_for_one, true} {
    traits_.key_mask = State::of(UINT64_MAX);
  }

  const GameInfo& info() const override { return info_; }
  const Rules& rules() const override { return rules_; }
  const GameTraits& traits() const override { return traits_; }
  State start() const override { return {}; }

  std::optional<GameEnd> expand(const State& state, std::vector<Branch>& branches) const override {
    const std::uint64_t place = state.words[0];
    std::uint64_t draws = 0;
    const auto below = [&](std::uint64_t count) {
      return hash_of(std::array{seed_, place, ++draws}) % count;
    };
    const auto end = [&] {
      const Value result = below(3) == 0 ? static_cast<Value>(below(3)) : Value::win;
      return GameEnd{result, static_cast<int>(below(19)) - 9};
    };
    branches.clear();
    if (place >= places_) return end();
    for (std::uint64_t choice = below(3) + 1; choice-- > 0;) {
      for (std::uint64_t outcomes = below(3) + 1, outcome = 0; outcome < outcomes; ++outcome) {
        for (std::uint64_t moves = below(2) + 1, move = 0; move < moves; ++move) {
          // The last choice always has a way forward, so the game can end.
          const std::uint64_t first = choice == 0 ? place + 1 : place - std::min(place, back_);
          Branch& branch = branches.emplace_back();
          branch.next = State::of(first + below(place + back_ + 4 - first));
          branch.turn = below(3) == 0 ? Turn::stays : Turn::passes;
          if (moves == 1 && outcomes > 1 && below(20) == 0) branch.end = end();
          branch.weight = move == 0 ? below(4) + 1 : 0;
          branch.starts_choice = move == 0 && outcome == 0;
        }
      }
    }
    return std::nullopt;
  }

  std::vector<BranchName> names(const State& state) const override {
    std::vector<Branch> branches;
    expand(state, branches);
    return std::vector<BranchName>(branches.size());
  }
  std::string format(const State& state) const override { return std::to_string(state.words[0]); }
  State parse(std::string_view /*text*/) const override { return {}; }
  std::string respell_move(std::string_view text) const override { return std::string(text); }
  std::string draw(const State& state) const override { return format(state); }
  std::string mover_name(const State& /*state*/) const override { return {}; }
  std::string ending(const State& /*state*/) const override { return {}; }
  Picture picture(const State& /*state*/) const override { return {}; }

 private:
  std::uint64_t seed_;
  std::uint64_t places_;
  std::uint64_t back_;
  GameInfo info_;
  Rules rules_;
  GameTraits traits_;
};

RandomDiceGame small_dice_game(std::uint64_t seed) {
  const Goal goal = static_cast<Goal>(seed % 5 % 4);
  return {seed, 20 + seed * 7 % 200, seed % 3, goal, seed % 5 != 4};
}

bool overlap(Bounds a, Bounds b) { return width_of(narrower(a, b)) >= 0; }

TEST_CASE("a game that is cut into parts gets the same odds, and they are a proof") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const RandomDiceGame game = small_dice_game(seed);
    const OddsSolver whole(game, game.start(), {}, {});
    const Node part_size = std::array{1, 16, 64, 100}[seed % 4];
    const OddsSolver cut(game, game.start(), {.part_size = part_size}, {});
    const OddsTable& table = *cut.table();
    REQUIRE(cut.is_complete());
    for (Node node = 0; node < table.size(); ++node) {
      REQUIRE(overlap(table[node], (*whole.table())[node]));
      REQUIRE(width_of(table[node]) <= 2 * default_precision);
    }
    CHECK(OddsStrategy(table, part_size, {}).unproved_position() == std::nullopt);
  }
}

TEST_CASE("looking ahead gives true bounds, which are narrow where the end is near") {
  for (const std::uint64_t seed : {0, 3, 4, 9, 13, 14}) {
    CAPTURE(seed);
    const RandomDiceGame game = small_dice_game(seed);
    const OddsSolver solver(game, game.start(), {}, {});
    const Bounds solved = (*solver.table())[solver.table()->find(game.start())];
    const Bounds near = look_ahead(game, game.start(), nullptr, 0).bounds[0];
    CHECK(overlap(near, solved));
    if (seed == 0) CHECK(width_of(near) < 0.5);
  }
}

TEST_CASE("a component that threads share gets a proof, and the same one at any thread count" *
          doctest::test_suite("slow")) {
  const RandomDiceGame game(1, 50'000, 20'000, Goal::win, false);
  std::vector<std::vector<Bounds>> results;
  for (const int threads : {1, 3}) {
    with_threads(threads, [&] {
      const OddsSolver solver(game, game.start(), {.precision = 1e-4}, {});
      const OddsTable& table = *solver.table();
      results.emplace_back(&table[0], &table[table.size()]);
      if (threads == 1) return;
      const auto never = [](Node /*node*/) { return false; };
      const Components components = PartFinder(table, never, no_node, {}).next().components();
      CHECK(components.count() < table.size() - 33'000);
      CHECK(OddsStrategy(table, no_node, {}).unproved_position() == std::nullopt);
    });
  }
  CHECK(results[0] == results[1]);
}

}  // namespace
}  // namespace solve::odds
