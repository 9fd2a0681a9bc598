#include "games/coucou/coucou.hpp"

#include <set>

#include <boost/unordered/unordered_flat_map.hpp>
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "games/coucou/engines/fixed_pieces.hpp"
#include "games/coucou/engines/game.hpp"
#include "solver/base/random.hpp"
#include "solver/search/search.hpp"
#include "tests/coucou/naive.hpp"

namespace solve::coucou {
namespace {

/// Every choice of board, nest, capture and exhaustion, with the other options drawn at random.
template <class Check>
void for_each_reading(std::uint64_t seed, int least_size, int most_size, Check check) {
  Random random(seed);
  Rules rules(Coucou::info().options);
  for (const std::string& board : rules.option("board").words) {
    for (const std::string& nest : rules.option("nest").words) {
      for (const std::string& capture : rules.option("capture").words) {
        for (const std::string& exhausted : rules.option("exhausted").words) {
          rules.set("board", board).set("nest", nest).set("capture", capture);
          rules.set("exhausted", exhausted);
          rules.set("raise", random.pick(std::array{"0", "1", "2", "2", "any"}));
          const int size = least_size + static_cast<int>(random.below(most_size - least_size + 1));
          rules.set("size",
                    std::min(size, pyramid::max_size(rules.choice<pyramid::Shape>("board"))));
          const int cells = pyramid::Pyramid(rules).cell_count();
          rules.set("pieces",
                    std::max(1, cells / 2) + static_cast<int>(random.below(cells / 2 + 2)));
          INFO(rules.as_flags());
          check(rules, Coucou(rules), random);
        }
      }
    }
  }
}

std::vector<Move> moves_of(const Coucou& game, const Position& position) {
  std::vector<Move> moves;
  game.moves(position, [&](Move move) { moves.push_back(move); });
  return moves;
}

void compare_one_game(const Rules& rules, const Coucou& game, Random& random) {
  Position position = game.start();
  for (int ply = 0; ply < 300; ++ply) {
    const std::string text = game.format(position);
    INFO(text);
    REQUIRE(same_bytes(game.parse(text), position));
    const Naive naive(rules, text);
    REQUIRE(game.result(position) == naive.result());
    if (naive.result()) return;
    const std::vector<Move> moves = moves_of(game, position);
    std::map<std::string, std::string> named;
    for (const Move move : moves) {
      named[game.move_name(position, move)] = game.format(game.play(position, move));
      REQUIRE(game.stage(game.play(position, move)) >= game.stage(position));
    }
    REQUIRE(named.size() == moves.size());
    REQUIRE(named == naive.moves());
    position = game.play(position, random.pick(moves));
  }
}

/// A random position with so many empty cells, whether or not play can reach it. Its colours come
/// in patches, so that it has nests.
Position random_position(const Coucou& game, int empty, Random& random) {
  const pyramid::Bitboards<Uint128> boards(game.pyramid());
  Position position{};
  bool own = false;
  for (int left = game.pyramid().cell_count() - empty; left > 0; --left) {
    Uint128 open = boards.open(position.own | position.enemy);
    for (auto skip = random.below(count_bits(open)); skip > 0; --skip) open &= open - 1;
    own = own != random.chance(0.3);
    (own ? position.own : position.enemy) |= open & -open;
    if (random.chance(0.1)) position.served |= open & -open;
  }
  position.own_reserve = random.below(empty + 4);
  position.enemy_reserve = random.below(empty + 4);
  return position;
}

/// Minimax on the plain rules, to a fixed depth: a draw stands for no result within it.
class Minimax {
 public:
  explicit Minimax(const Coucou& game) : game_(game) {}

  Outcome outcome(Position position, int depth) {
    if (const auto value = game_.result(position)) return Outcome::of(*value, 0);
    if (depth == 0) return Outcome::draw();
    // Colours do not matter here, so their field holds the depth.
    position.black_to_move = depth;
    if (const auto found = known_.find(position); found != known_.end()) return found->second;
    Outcome best;
    for (const Move move : moves_of(game_, position)) {
      best = std::max(best, outcome(game_.play(position, move), depth - 1).for_mover());
    }
    return known_[position] = best;
  }

 private:
  const Coucou& game_;
  boost::unordered_flat_map<Position, Outcome, ByBytes, ByBytes> known_;
};

/// Asks about the same board with several reserves and colourings, which share table entries.
void compare_endgames(const TunedCoucou& game, int empty, int depth, Random& random) {
  const auto searcher = game.searcher(1 << 22);
  Minimax minimax(game);
  Position position = random_position(game, std::min(empty, game.pyramid().cell_count()), random);
  for (int round = 0; round < 6; ++round) {
    INFO(game.format(position));
    const Outcome outcome = minimax.outcome(position, depth);
    const Verdict verdict = searcher->evaluate(State::of(position), {.depth = depth}, {});
    REQUIRE(verdict.outcome().value_or(Outcome::draw()) == outcome);
    const Uint128 piece = bit<Uint128>(random.below(127)) & (position.own | position.enemy);
    position.own ^= piece;
    position.enemy ^= piece;
    (round % 2 == 0 ? position.own_reserve : position.enemy_reserve) = random.below(empty + 4);
  }
}

TEST_CASE("the bitboards agree with the naive rules on small boards") {
  for_each_reading(1, 1, 3, compare_one_game);
}

TEST_CASE("the bitboards agree with the naive rules on large boards" *
          doctest::test_suite("slow")) {
  for (const int seed : {2, 3, 4}) for_each_reading(seed, 4, 4, compare_one_game);
  for_each_reading(5, 5, 8, compare_one_game);
}

TEST_CASE("the search agrees with minimax in short endgames, on narrow and wide boards") {
  for_each_reading(6, 2, 5, [](const Rules& rules, const Coucou&, Random& random) {
    compare_endgames(TunedCoucou(rules), 4, 8, random);
  });
}

TEST_CASE("the search agrees with minimax in long endgames" * doctest::test_suite("slow")) {
  for (int seed = 0; seed < 4; ++seed) {
    for_each_reading(seed, 3, 4, [&](const Rules& rules, const Coucou&, Random& random) {
      compare_endgames(TunedCoucou(rules), 5 + seed % 3, 12, random);
    });
  }
}

TEST_CASE("proofs carry over between reserves only where they hold" * doctest::test_suite("slow")) {
  // On a base of side 4, captures and recaptures go on until the reserves run low.
  Rules rules(Coucou::info().options);
  const TunedCoucou game(rules.set("board", "triangle").set("nest", "off").set("raise", 1));
  const auto tuned = game.searcher(1 << 26);
  const auto plain = make_searcher(game, 1 << 26);
  std::set<Value> values;
  for (const char* cells : {"wb.wbwb.wb/....../.../.", "wbww.bbw.b/b...../.../."}) {
    for (const int white : {12, 4, 9, 6, 7}) {
      for (const int black : {12, 3, 8, 5, 6}) {
        const std::string text = fmt::format("{} b {} {}", cells, white, black);
        INFO(text);
        const State state = State::of(game.parse(text));
        const Verdict verdict = plain->evaluate(state, {}, {});
        REQUIRE(tuned->evaluate(state, {}, {}) == verdict);
        values.insert(verdict.at_least);
      }
    }
  }
  CHECK(values.size() == 3);
}

/// Plays one random line in both positions at once.
void require_same_play(const Coucou& game, Position a, Position b, Random& random) {
  for (int ply = 0; ply < 60 && !game.result(a); ++ply) {
    const std::vector<Move> moves = moves_of(game, a);
    REQUIRE_FALSE(game.result(b));
    REQUIRE(std::ranges::equal(moves, moves_of(game, b), same_bytes<Move>));
    // Moves that uncover pieces are the ones that could tell the two apart.
    Move move = random.pick(moves);
    if (move.kind == Move::Kind::place) move = random.pick(moves);
    a = game.play(a, move);
    b = game.play(b, move);
  }
  REQUIRE(game.result(a) == game.result(b));
}

TEST_CASE("positions that simplify alike play alike") {
  int merged = 0;
  for (int seed = 0; seed < 20; ++seed) {
    for_each_reading(seed, 3, 5, [&](const Rules&, const Coucou& game, Random& random) {
      const FixedPieces<Uint128> stillness(game.pyramid(), game.readings());
      const auto simple = [&](const Position& position) {
        const Stand<Uint128> stand = stillness.simplified(position.stand());
        return std::tuple(stand.own, stand.enemy, stand.served, stand.own_reserve,
                          stand.enemy_reserve);
      };
      const int cells = game.pyramid().cell_count();
      const Position original = random_position(game, 1 + random.below(cells / 2), random);
      Position changed = original;
      for (int change = 0; change < 2 * cells; ++change) {
        Position next = changed;
        const Uint128 piece = bit<Uint128>(change / 2) & (next.own | next.enemy);
        if (change % 2 == 0) {
          next.own ^= piece;
          next.enemy ^= piece;
        } else {
          next.served ^= piece;
        }
        if (random.chance(0.2)) ++(change % 2 == 0 ? next.own_reserve : next.enemy_reserve);
        if (simple(next) == simple(original)) changed = next;
      }
      INFO(game.format(original), " and ", game.format(changed));
      merged += same_bytes(original, changed) ? 0 : 1;
      for (int line = 0; line < 20; ++line) require_same_play(game, original, changed, random);
    });
  }
  CHECK(merged > 300);
}

TEST_CASE("a malformed position is refused with its cause") {
  const Coucou game(Rules(Coucou::info().options).set("board", "triangle").set("size", 2));
  const auto refused = [&](std::string_view text, const char* cause) {
    INFO(text);
    CHECK_THROWS_WITH_AS(game.parse(text), doctest::Contains(cause), InputError);
  };
  refused("w../b w 19 19", "floating");
  refused("w../. w 20 19", "White has 1 on the board and 20 in reserve");
  refused("w../. w 19 99999999999", "more pieces than the 20");
  refused("w../. w 19 -1", "Black's reserve");
  refused("w../. w 19 x", "Black's reserve");
  refused("w../. x 19 19", "side to move");
  refused("w../.", "four parts");
  refused("", "four parts");
  refused("wo./. w 1 1", "'o'");
  refused("wbw/b b 1 1", "after the end");
  CHECK(game.format(game.parse(" Wb. / .\tB  3 4\r\n")) == "Wb./. b 3 4");
}

}  // namespace
}  // namespace solve::coucou
