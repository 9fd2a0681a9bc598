#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/moves.hpp"
#include "solver/retrograde/engine.hpp"
#include "tests/fourmi/naive.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::fourmi_tests {

struct Variant {
  bool triangle;
  int size;
  int take = 2;
  int raise = 2;
  bool misere = true;

  std::unique_ptr<AnyGame> game() const {
    return built_in("fourmi", fmt::format("board={} size={} take={} raise={} play={}",
                                          triangle ? "triangle" : "square", size, take,
                                          raise == 7 ? "any" : std::to_string(raise),
                                          misere ? "misere" : "normal"));
  }
  NaiveFourmi naive() const { return {triangle, size, take, raise, misere}; }
};

std::map<std::string, std::string> moves_by_name(const AnyGame& game, const State& state) {
  std::map<std::string, std::string> moves;
  for (const NamedMove& move : named_moves(game, state)) moves[move.name] = game.format(move.next);
  return moves;
}

void check_every_position(const Variant& variant) {
  const auto game = variant.game();
  INFO(game->rules().as_flags());
  NaiveFourmi naive = variant.naive();
  const auto dense = solved(*game, Storage::dense);
  const auto hashed = solved(*game, Storage::hashed);
  const bool small = naive.every_outcome().size() < 3000;
  Counts counts;
  std::set<std::string> classes;
  std::vector<std::string> wrong;
  for (const auto& [text, outcome] : naive.every_outcome()) {
    const State state = game->parse(text);
    if (dense->probe(state) != outcome || hashed->probe(state) != outcome) wrong.push_back(text);
    if (small && moves_by_name(*game, state) != naive.moves(text)) wrong.push_back(text);
    if (small) classes.insert(naive.class_of(text));
    counts.add(outcome.value(), 1);
  }
  CHECK_MESSAGE(wrong.empty(), wrong.front());
  CHECK((dense->counts() == counts));
  CHECK((hashed->counts() == counts));
  if (small) CHECK(game->engines().class_count(counts.positions()).value() == classes.size());
}

void check_every_option(bool triangle, int size) {
  for (const int take : {1, 2, 3}) {
    for (const int raise : {0, 1, 2, 7}) {
      for (const bool misere : {true, false})
        check_every_position({triangle, size, take, raise, misere});
    }
  }
}

/// The slots in which two solves of one ranking differ.
std::uint64_t differences(const AnyGame& game, const Table& one, const Table& other) {
  const auto space = game.engines().space(Storage::dense, {}, {});
  std::uint64_t count = 0;
  for (TierId tier = 0; tier < space->tier_count(); ++tier) {
    for (std::uint64_t index = 0; index < space->tier_size(tier); ++index) {
      const State state = space->position_at({tier, index}).value();
      if (one.probe(state) != other.probe(state) || space->locate(state) != Slot{tier, index})
        ++count;
    }
  }
  return count;
}

TEST_CASE("the smallest Fourmi boards agree with the naive game under every option") {
  for (const int size : {1, 2, 3}) check_every_option(true, size);
  check_every_option(false, 2);
  check_every_position({false, 3});
}

TEST_CASE("both real Fourmi boards agree with the naive game on every position" *
          doctest::test_suite("slow")) {
  check_every_option(false, 3);
  check_every_option(true, 4);
  check_every_position({false, 4});
}

TEST_CASE("Fourmi on 128 bits moves as the naive game does") {
  for (const Variant& variant :
       {Variant{true, 7}, Variant{true, 8, 2, 7}, Variant{false, 6, 3, 1}}) {
    const auto game = variant.game();
    const NaiveFourmi naive = variant.naive();
    Random random(variant.size);
    for (State state = game->start(); !game->result(state);
         state = random.pick(named_moves(*game, state)).next) {
      REQUIRE((moves_by_name(*game, state) == naive.moves(game->format(state))));
    }
  }
}

TEST_CASE(
    "each processor path and thread count of the tier solver gives the plain solver's cells") {
  const auto game = Variant{false, 4}.game();
  const auto plain = solved(*game, Storage::dense, Method::plain);
  for (const CpuPath path : available_cpu_paths()) {
    use_cpu_path(path);
    for (const int threads : {1, 8}) {
      with_threads(threads,
                   [&] { CHECK(differences(*game, *plain, *solved(*game, Storage::dense)) == 0); });
    }
  }
}

// Only from size 5 can a raise climb three levels, or go from a top's base to above it.
TEST_CASE("the tier solver agrees with the plain one on tall pyramids" *
          doctest::test_suite("slow")) {
  for (const int raise : {0, 1, 2, 3, 7}) {
    for (const int take : {1, 2, 3 + raise}) {
      const auto game = Variant{true, 5, take, raise, (take + raise) % 2 == 0}.game();
      CHECK(differences(*game, *solved(*game, Storage::dense, Method::plain),
                        *solved(*game, Storage::dense)) == 0);
    }
  }
  const auto game = Variant{true, 6}.game();
  with_threads(2, [&] {
    CHECK(differences(*game, *solved(*game, Storage::dense, Method::plain),
                      *solved(*game, Storage::dense)) == 0);
  });
}

TEST_CASE("a solve of some Fourmi tiers answers for those alone") {
  const auto game = Variant{true, 4}.game();
  const State root = game->parse("ooo.ooooo./....../.../.");
  const std::shared_ptr<const Space> space = game->engines().space(Storage::dense, {}, {});
  const TierId tier = space->locate(root).value().tier;
  const auto table = solve_in_memory(*game, space, {&tier, 1}, {});
  CHECK((table->probe(root) == Outcome::win(8)));
  CHECK_FALSE(table->probe(game->start()).exists());
  CHECK_FALSE(table->counts().has_value());
}

}  // namespace solve::testing::fourmi_tests
