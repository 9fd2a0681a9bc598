// The weak solver against plain minimax, on random games with scores, extra turns and a mirror.
#include <doctest/doctest.h>

#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/search/margin_search.hpp"

namespace solve::weak_solver_tests {

/// A position is a number and a hand, left or right, which the mirror swaps. Moves lead to lower
/// numbers. Every eighth number is its own image. `Words` pads the position.
template <std::size_t Words>
class MirrorGame {
 public:
  using Position = std::array<std::uint64_t, Words>;
  using Move = std::uint64_t;

  /// With `flaws`, that share of the finished right hands have a score of their own.
  MirrorGame(std::uint64_t seed, std::uint64_t size, double flaws = 0)
      : seed_(seed), flaws_(flaws) {
    for (std::uint64_t code = 0; code < 2 * size; ++code) {
      int best = result(at(code)) ? margin(at(code)) : INT32_MIN;
      if (!result(at(code))) {
        for_each_successor(*this, at(code), [&](Move move, const Position& /*next*/, Turn turn) {
          best = std::max(best, backed_up(margins_[move], turn));
        });
      }
      margins_.push_back(best);
    }
  }

  static Position at(std::uint64_t code) {
    Position position{};
    position.back() = code / 2 % 8 == 0 ? code & ~std::uint64_t{1} : code;
    return position;
  }
  /// With best play.
  int best_margin(const Position& position) const { return margins_[position.back()]; }

  /// It is its own image.
  Position start() const { return at((margins_.size() - 1) / 16 * 16); }
  std::optional<Value> result(const Position& position) const {
    if (position.back() / 2 > 20 && draw_for(position, 0) % 200 != 0) return std::nullopt;
    const int score = margin(position);
    return score > 0 ? Value::win : score < 0 ? Value::loss : Value::draw;
  }
  int margin(const Position& position) const {
    const bool is_flawed = position.back() % 2 == 1 &&
                           static_cast<double>(draw_for(position, 1) % 1000) < 1000 * flaws_;
    return static_cast<int>(draw_for(position, is_flawed ? 2 : 3) % 7) - 3;
  }
  template <class Visit>
  void moves(const Position& position, Visit visit) const {
    const std::uint64_t number = position.back() / 2;
    for (std::uint64_t index = 0; index <= 1 + draw_for(position, 4) % 3; ++index) {
      const std::uint64_t draw = draw_for(position, 5 + index);
      const std::uint64_t next = number - 1 - draw / 2 % (number / 4);
      visit(at(2 * next + (draw + position.back()) % 2).back());
      if (number % 8 == 0) visit(at(2 * next + (draw + 1) % 2).back());
    }
  }
  Position play(const Position& /*position*/, Move move) const { return at(move); }
  bool moves_again(const Position& position, Move move) const {
    return draw_for(position, move / 2 + 100) % 5 == 0;
  }
  std::string format(const Position& position) const { return std::to_string(position.back()); }
  Position parse(std::string_view text) const { return at(std::stoi(std::string(text))); }
  std::string move_name(const Position& /*position*/, Move move) const { return format(at(move)); }

  int symmetry_count() const { return 2; }
  Position transform(const Position& position, int symmetry) const {
    return at(position.back() ^ static_cast<std::uint64_t>(symmetry));
  }
  Position search_key(const Position& position) const { return position; }
  void check_symmetries(const Position& position) const {
    if (result(position) && margin(position) != margin(transform(position, 1))) {
      throw InputError("the mirror is false");
    }
  }
  /// Only a full solve would call it.
  template <class Finished, class Visit>
  void expand(std::span<const Position> positions, Finished finished, Visit visit) const;

 private:
  std::uint64_t draw_for(const Position& position, std::uint64_t purpose) const {
    return hash_of(std::array{seed_, position.back() / 2, purpose});
  }

  std::uint64_t seed_;
  double flaws_;
  std::vector<int> margins_;
};

static_assert(ChecksSymmetries<MirrorGame<1>>);

constexpr std::uint64_t memory = 1 << 28;

/// Asks both questions about the start, and then about positions below it.
template <std::size_t Words>
void check_values(const MirrorGame<Words>& game, search::WeakSolver& solver,
                  double seconds_a_turn) {
  for (std::uint64_t below = 0; below < 30; ++below) {
    const auto position = game.at(game.start().back() - 7 * below);
    for (const bool our_turn : {below % 2 == 0, below % 2 != 0}) {
      std::optional<bool> holds;
      while (!holds)
        holds = solver.holds(State::of(position), our_turn, Budget().turn(seconds_a_turn));
      const int margin = game.best_margin(position);
      REQUIRE(holds == (our_turn ? margin >= 0 : margin <= 0));
    }
  }
}

template <std::size_t Words>
void check_game(std::uint64_t seed, std::uint64_t size) {
  const MirrorGame<Words> game(seed, size);
  for (const bool can_loop : {false, true}) {
    check_values(game, *search::weak_solver_maker(game)(memory, can_loop), 10);
  }
}

TEST_CASE("the weak solver agrees with minimax, for positions of any size") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    check_game<1>(seed, 400);
    check_game<2>(seed, 400);
    check_game<3>(seed, 400);
    check_game<8>(seed, 400);
  }
}

TEST_CASE("with self-play, threads and short turns, the weak solver agrees with minimax" *
          doctest::test_suite("slow")) {
  for (const int threads : {1, 3}) {
    const MirrorGame<1> game(threads, 200'000);
    with_threads(threads, [&] {
      const auto solver = search::weak_solver_maker(game)(memory, false);
      check_values(game, *solver, 0.005);
      CHECK(solver->nodes() > 20'000);
    });
  }
}

TEST_CASE("the weak solver tells whether a margin can be reached") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const MirrorGame<1> game(seed, 400);
    int need = 0;
    const auto solver = search::weak_solver_maker(game, &need)(memory, seed % 2 == 0);
    for (std::uint64_t code = game.start().back(); code > 0; code -= 8) {
      for (need = -3; need <= 4; ++need) {
        REQUIRE(solver->holds(State::of(game.at(code + seed)), true, {}) ==
                (game.best_margin(game.at(code + seed)) >= need));
      }
    }
  }
}

TEST_CASE("a false symmetry stops the weak solver before it gives a wrong answer") {
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const MirrorGame<1> game(seed, 300, 0.3);
    try {
      check_values(game, *search::weak_solver_maker(game)(memory, seed % 2 == 0), 10);
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 30);
}

TEST_CASE("a large search checks the symmetry in its proof, though it searched on trust" *
          doctest::test_suite("slow")) {
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const MirrorGame<1> game(seed, 200'000, 0.05);
    try {
      check_values(game, *search::weak_solver_maker(game)(memory, false), 10);
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 3);
}

TEST_CASE("with no time, the weak solver tells only what it has proved") {
  const MirrorGame<1> game(3, 400);
  const State start = State::of(game.start());
  for (const bool can_loop : {false, true}) {
    const auto solver = search::weak_solver_maker(game)(memory, can_loop);
    CHECK_FALSE(solver->holds(start, true, Budget().turn(0)).has_value());
    const std::optional<bool> holds = solver->holds(start, true, {});
    CHECK(solver->holds(start, true, Budget().turn(0)) == holds);
  }
}

TEST_CASE("the weak solver takes results from another process" * doctest::test_suite("slow")) {
  const MirrorGame<1> game(5, 50'000);
  const auto sender = search::weak_solver_maker(game)(memory, false);
  const auto receiver = search::weak_solver_maker(game)(memory, false);
  sender->receive({});
  check_values(game, *sender, 10);
  receiver->receive(sender->take_update());
  check_values(game, *receiver, 10);
  CHECK(receiver->nodes() < sender->nodes() / 2);
}

}  // namespace solve::weak_solver_tests
