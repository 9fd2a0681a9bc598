#include <cmath>
#include <set>
#include <unordered_set>

#include <doctest/doctest.h>

#include "games/ludicitude/engines/game.hpp"
#include "games/ludicitude/engines/setups.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/text.hpp"
#include "tests/ludicitude/naive.hpp"
#include "tools/cli/game_entry.hpp"

namespace solve::ludicitude {
namespace {

// From names and values in turn.
Rules rules_of(const std::string& text) {
  Rules rules(Ludicitude::info().options);
  const std::vector<std::string> words = words_of(text);
  for (std::size_t i = 0; i < words.size(); i += 2) rules.set(words[i], words[i + 1]);
  return rules;
}

std::unique_ptr<AnyGame> any_game(const Rules& rules) {
  for (const tools::GameEntry& entry : tools::built_in_games()) {
    if (entry.info.name == "ludicitude") return entry.make(rules);
  }
  return nullptr;
}

std::vector<std::string> every_reading(const std::string& board, bool has_centre) {
  std::vector<std::string> readings = {board};
  for (const Option& option : Ludicitude::info().options) {
    if (option.words.empty() || (option.name == "centre" && !has_centre)) continue;
    for (const std::string& earlier : std::exchange(readings, {})) {
      for (const std::string& word : option.words) {
        readings.push_back(earlier);
        readings.back().append(" ").append(option.name).append(" ").append(word);
      }
    }
  }
  return readings;
}

std::vector<Move> moves_of(const Ludicitude& game, const Position& position) {
  std::vector<Move> moves;
  if (!game.result(position)) game.moves(position, [&](Move move) { moves.push_back(move); });
  return moves;
}

// Plays one random game in both programs, and returns how it ended.
std::string play_beside_naive(const Rules& rules, Random& random, int plies) {
  const TunedLudicitude game(rules);
  const naive::Ludicitude slow(rules);
  Position position = game.start();
  naive::TextPosition situation = slow.start();
  for (int ply = 0; ply < plies; ++ply) {
    const std::string text = game.format(position);
    CAPTURE(text);
    REQUIRE(same_bytes(game.parse(text), position));
    const std::vector<Move> moves = moves_of(game, position);
    std::multimap<std::string, std::string> got;
    std::multimap<std::string, std::string> expected;
    for (const Move move : moves) {
      got.emplace(Ludicitude::move_name(position, move), game.format(game.play(position, move)));
    }
    const naive::Ludicitude::Moves slow_moves = slow.moves(situation);
    for (const auto& [name, next] : slow_moves)
      expected.emplace(name, naive::Ludicitude::format(next));
    REQUIRE(got == expected);
    if (moves.empty()) {
      CHECK(game.result(position) == Value::loss);
      return game.ending(position);
    }
    // The better of two tries, so that tokens get collected.
    const auto worth = [&](Move move) { return -game.lead(game.play(position, move)); };
    const Move one = random.pick(moves);
    const Move another = random.pick(moves);
    const Move move = worth(one) < worth(another) ? another : one;
    situation = slow_moves.at(Ludicitude::move_name(position, move));
    position = game.play(position, move);
  }
  return "";
}

// The play tier, solved by the vector fixed point.
class Solved {
 public:
  explicit Solved(const std::string& rules)
      : game(rules_of(rules)), ranking(game.ranking({})), cells(ranking.tier_size(0)) {
    ranking.solve_tier({0, {0, ranking.tier_size(0)}, cells.bytes(), {}, {}, Budget()});
  }

  Outcome outcome(const Position& position) const {
    return read_cell(cells.data(), ranking.locate(position).index, CellFormat::odd_wins);
  }

  Position random_position(Random& random) const {
    for (;;) {
      const auto position = ranking.position_at({0, random.below(cells.size())});
      if (position) return game.transform(*position, static_cast<int>(random.below(symmetries)));
    }
  }

  // Only the true outcomes follow from their successors everywhere.
  void check_sample(int count) const {
    Random random(count);
    for (int sample = 0; sample < count; ++sample) {
      const Position position = random_position(random);
      Outcome best = game.result(position) ? Outcome::loss(0) : Outcome();
      for (const Move move : moves_of(game, position)) {
        best = std::max(best, outcome(game.play(position, move)).for_mover());
      }
      const search::Score score = search::score_of(best);
      const search::Bounds bounds =
          game.result(position) ? search::Bounds::exactly(score) : game.bounds(position);
      if (best != outcome(position) || score < bounds.lower || score > bounds.upper) {
        FAIL("wrong outcome or bounds at ", game.format(position));
      }
    }
  }

  TunedLudicitude game;
  Ranking ranking;
  Buffer cells;
};

TEST_CASE("a naive Ludicitude has the same moves under every reading") {
  Random random(1);
  for (const std::string& reading : every_reading("size 5 blocks 7", true)) {
    CAPTURE(reading);
    play_beside_naive(rules_of(reading), random, 30);
  }
}

TEST_CASE("it agrees in long games, on crowded boards and at every size" *
          doctest::test_suite("slow")) {
  Random random(2);
  std::map<std::string, int> endings;
  for (const auto& [size, blocks] : std::initializer_list<std::pair<int, int>>{
           {4, 4}, {4, 5}, {4, 9}, {4, 10}, {5, 8}, {5, 18}, {6, 11}, {7, 6}, {8, 16}}) {
    const std::string board = "size " + std::to_string(size) + " blocks " + std::to_string(blocks);
    const std::vector<std::string> readings = every_reading(board, size % 2 == 1);
    for (int round = 0; round < (size == 4 ? 30 : 6); ++round) {
      const std::string& reading = random.pick(readings);
      CAPTURE(reading);
      ++endings[play_beside_naive(rules_of(reading), random, 200)];
    }
  }
  CHECK(endings["fourth token"] > 10);
  CHECK(endings["stuck"] > 10);
}

TEST_CASE("the layouts are counted as they are listed, and the estimate is close") {
  for (const char* rules :
       {"size 4 blocks 4", "size 4 blocks 5", "size 5 blocks 4 centre closed"}) {
    CAPTURE(rules);
    const TunedLudicitude game(rules_of(rules));
    const LayoutList layouts = LayoutList::in_play(game, {});
    double count = 0;
    for (std::uint64_t i = 0; i < layouts.size(); ++i)
      count += game.board().canonical(layouts[i]).images;
    CHECK(count == count_layouts(game.playing_cells(), game.blocks()));
    const Ranking ranking = game.ranking({});
    const auto slots = static_cast<double>(ranking.tier_size(0) + ranking.tier_size(1));
    CHECK(game.dense_estimate().slots == doctest::Approx(slots).epsilon(0.03));
  }
}

TEST_CASE("a slot's position is stored in that slot") {
  Random random(3);
  for (const char* rules :
       {"size 4 blocks 5", "size 4 blocks 7", "size 5 blocks 4 goal blockade"}) {
    const TunedLudicitude game(rules_of(rules));
    const Ranking ranking = game.ranking({});
    for (int sample = 0; sample < 2000; ++sample) {
      const auto tier = static_cast<TierId>(sample % 2);
      const Slot slot{tier, random.below(ranking.tier_size(tier))};
      const std::optional<Position> position = ranking.position_at(slot);
      if (position) REQUIRE(ranking.locate(game.parse(game.format(*position))) == slot);
    }
  }
}

TEST_CASE("set-ups are listed once each, and sampled evenly") {
  const TunedLudicitude game(rules_of("size 4 blocks 6"));
  std::map<int, double> by_lying;
  double total = 0;
  each_setup(game, {}, [&](const Position& setup, int weight) {
    by_lying[count_bits(setup.layout.lying_anchors())] += weight;
    total += weight;
  });
  constexpr int samples = 4000;
  Random random(4);
  double three_lying = 0;
  for (int sample = 0; sample < samples; ++sample) {
    three_lying += count_bits(random_setup(game, random).layout.lying_anchors()) == 3 ? 1 : 0;
  }
  CHECK(by_lying.size() == 2);
  CHECK(std::abs(three_lying / samples - by_lying[3] / total) < 0.025);

  // With four blocks, 236,544 ways to play the set-up reach each one in 4! orders.
  int count = 0;
  each_setup(Ludicitude(rules_of("size 4 blocks 4")), {},
             [&](const Position& /*setup*/, int weight) { count += weight; });
  CHECK(count == 236544 / 24);
}

TEST_SUITE("slow") {
  TEST_CASE(
      "under every reading, vector outcomes follow from the moves and lie within the bounds") {
    for (const std::string& reading : every_reading("size 4 blocks 4", false)) {
      CAPTURE(reading);
      if (reading.ends_with("tokens")) Solved(reading).check_sample(10000);
    }
    Solved("size 5 blocks 4 centre closed stuck either").check_sample(20000);
  }

  TEST_CASE("each processor path gives the cells of the plain fixed point") {
    const Rules rules = rules_of("size 4 blocks 4 stuck step collect ride");
    const std::unique_ptr<AnyGame> game = any_game(rules);
    const std::shared_ptr<const Space> space = game->engines().space(Storage::dense, {}, {});
    const auto cells_by = [&](Method method) {
      std::vector<std::uint8_t> bytes;
      const Buffer cells(space->tier_size(0));
      solve_tier(*space, Plan(*space, {}, method, {}),
                 {0, {0, space->tier_size(0)}, cells.bytes(), {}, {}, Budget()});
      bytes.assign(cells.data(), cells.data() + cells.size());
      return bytes;
    };
    const std::vector<std::uint8_t> expected = cells_by(Method::plain);
    const CpuPath usual = cpu_path();
    int threads = 0;
    for (const CpuPath path : available_cpu_paths()) {
      use_cpu_path(path);
      with_threads(++threads, [&] { CHECK(cells_by(Method::fastest) == expected); });
    }
    use_cpu_path(usual);
  }

  TEST_CASE("counts are those of the distinct images of the stored positions") {
    const Rules rules = rules_of("size 4 blocks 4 stuck either goal blockade");
    const std::unique_ptr<AnyGame> any = any_game(rules);
    const auto table = solve_in_memory(*any, any->engines().space(Storage::dense, {}, {}), {}, {});
    const TunedLudicitude game(rules);
    const Ranking ranking = game.ranking({});
    std::unordered_set<Position, ByBytes, ByBytes> seen;
    Counts counts;
    const auto add_images = [&](const Position& position) {
      for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
        const Position image = game.transform(position, symmetry);
        if (seen.insert(image).second) counts.add(table->probe(State::of(image)).value(), 1);
      }
    };
    for (const TierId tier : {Ranking::play_tier, Ranking::setup_tier}) {
      for (std::uint64_t index = 0; index < ranking.tier_size(tier); ++index) {
        std::optional<Position> position = ranking.position_at({tier, index});
        if (position) add_images(*position);
        if (tier == Ranking::setup_tier) continue;
        std::swap(position->pawns[blue], position->pawns[yellow]);
        position->mover = yellow;
        add_images(*position);
      }
    }
    CHECK(table->counts() == counts);

    // The mover has 15 sets of tokens and the other 16.
    const Solved tokens("size 4 blocks 4");
    CHECK(tokens.ranking.count(0, {0, tokens.cells.size()}, tokens.cells.data()).positions() ==
          count_layouts(game.playing_cells(), 4) * Seatings::node_count(4) * 2 * 15 * 16);
  }

  TEST_CASE("search and retrograde agree on 4x4 with five blocks") {
    const Solved solved("size 4 blocks 5");
    solved.check_sample(100000);
    const std::unique_ptr<AnyGame> game = any_game(rules_of("size 4 blocks 5"));
    const std::unique_ptr<Oracle> searcher = game->engines().searcher(16 << 20);
    constexpr int depth = 9;
    Random random(5);
    std::set<int> distances;
    for (int sample = 0; sample < 400; ++sample) {
      const Position position = solved.random_position(random);
      CAPTURE(solved.game.format(position));
      const Outcome outcome = solved.outcome(position);
      const Verdict verdict = searcher->evaluate(State::of(position), {.depth = depth}, {});
      if (outcome.is_draw() && verdict.value() == Value::draw) continue;  // Both sides can camp.
      if (outcome.is_draw() || outcome.distance() > depth) {
        REQUIRE(verdict.no_result_within == depth);
        REQUIRE((verdict.at_least <= outcome.value() && outcome.value() <= verdict.at_most));
      } else {
        REQUIRE(verdict == Verdict::of(outcome));
        distances.insert(outcome.distance());
      }
    }
    CHECK(distances.size() >= 7);
  }
}

}  // namespace
}  // namespace solve::ludicitude
