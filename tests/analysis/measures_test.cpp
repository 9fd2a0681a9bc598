#include <cmath>
#include <functional>
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "solver/analysis/measures/error_room.hpp"
#include "solver/analysis/measures/measurer.hpp"
#include "solver/analysis/playtests/playtest.hpp"
#include "tests/fourmi/naive.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::measure_tests {

/// The measures straight from their definitions, by recursion over real positions.
class NaiveMeasures {
 public:
  explicit NaiveMeasures(NaiveFourmi game) : game_(std::move(game)) { walk(game_.start()); }

  const std::string& start() const { return game_.start(); }

  std::set<std::string> winner_turns;
  std::set<std::string> choices;
  std::set<std::string> only_moves;

  int forced(const std::string& board) {
    return static_cast<int>(remembered("forced" + board, [&] {
      std::vector<int> later;
      for (const std::string& next : kept(board)) later.push_back(forced(next));
      if (later.empty()) return 0;
      if (game_.outcome(board).is_loss()) return std::ranges::max(later);
      return std::ranges::min(later) + static_cast<int>(only_moves.count(game_.class_of(board)));
    }));
  }

  double survival(const std::string& board, double slip) {
    return remembered("survival" + board, [&] {
      std::vector<double> later;
      double sum = 0;
      for (const std::string& next : kept(board)) sum += later.emplace_back(survival(next, slip));
      if (later.empty()) return 1.0;
      if (game_.outcome(board).is_loss()) return std::ranges::min(later);
      return (1 - slip) * std::ranges::max(later) +
             slip * sum / static_cast<double>(game_.moves(board).size());
    });
  }

  /// The expected total of `at_each` over a game's positions, negated at every ply if `alternate`.
  double expected(const std::string& what, const std::string& board, double slip, bool alternate,
                  const std::function<double(Outcome, double moves)>& at_each) {
    return remembered(fmt::format("{}{}{}", what, slip, board), [&] {
      const auto moves = game_.moves(board);
      double all = 0;
      double best = 0;
      double best_count = 0;
      for (const auto& move : moves) {
        const double later =
            (alternate ? -1 : 1) * expected(what, move.second, slip, alternate, at_each);
        all += later / static_cast<double>(moves.size());
        if (game_.outcome(move.second).for_mover() != game_.outcome(board)) continue;
        best += later;
        best_count += 1;
      }
      return at_each(game_.outcome(board), static_cast<double>(moves.size())) + slip * all +
             (1 - slip) * best / std::max(best_count, 1.0);
    });
  }

 private:
  double remembered(const std::string& key, const std::function<double()>& work) {
    if (!memory_.contains(key)) memory_[key] = work();
    return memory_[key];
  }

  /// One for each move that keeps the win with the winner.
  std::vector<std::string> kept(const std::string& board) {
    std::vector<std::string> next;
    for (const auto& move : game_.moves(board)) {
      if (game_.outcome(board).is_loss() || game_.outcome(move.second).is_loss())
        next.push_back(move.second);
    }
    return next;
  }

  void walk(const std::string& board) {
    if (!seen_.insert(board).second) return;
    std::set<std::string> options;
    std::set<std::string> winning;
    for (const auto& move : game_.moves(board)) options.insert(game_.class_of(move.second));
    for (const std::string& next : kept(board)) {
      winning.insert(game_.class_of(next));
      walk(next);
    }
    if (options.empty() || game_.outcome(board).is_loss()) return;
    winner_turns.insert(game_.class_of(board));
    if (options.size() > 1) choices.insert(game_.class_of(board));
    if (options.size() > 1 && winning.size() == 1) only_moves.insert(game_.class_of(board));
  }

  NaiveFourmi game_;
  std::set<std::string> seen_;
  std::map<std::string, double> memory_;
};

void check_measures(bool triangle, int size, int raise, bool misere) {
  const auto game = built_in(
      "fourmi", fmt::format("board={} size={} raise={} play={}", triangle ? "triangle" : "square",
                            size, raise, misere ? "misere" : "normal"));
  INFO(game->rules().as_flags());
  const auto table = solved(*game, Storage::dense);
  const SolvedGraph graph(*game, *table, game->start(), {});
  const ErrorRoom room(graph);
  NaiveMeasures naive({triangle, size, 2, raise, misere});
  CHECK(room.winner_turns() == naive.winner_turns.size());
  CHECK(room.choices() == naive.choices.size());
  CHECK(room.only_moves() == naive.only_moves.size());
  CHECK(room.only_ideas() >= room.only_moves());
  CHECK(room.forced_only_moves() == naive.forced(naive.start()));
  CHECK(room.survival(0.25) == doctest::Approx(naive.survival(naive.start(), 0.25)));
  for (const double slip : {0.0, 0.3, 1.0}) {
    const PlayStatistics play = play_statistics(graph, slip);
    const auto lead = [](Outcome outcome, double moves) {
      return moves > 0 ? 0.0 : outcome.is_win() ? 1.0 : -1.0;
    };
    const auto ply = [](Outcome /*outcome*/, double moves) { return std::min(moves, 1.0); };
    const auto offered = [](Outcome /*outcome*/, double moves) { return moves; };
    CHECK(play.advantage() ==
          doctest::Approx(naive.expected("lead", naive.start(), slip, true, lead)));
    CHECK(play.length == doctest::Approx(naive.expected("plies", naive.start(), slip, false, ply)));
    CHECK(play.moves_offered ==
          doctest::Approx(naive.expected("moves", naive.start(), slip, false, offered)));
  }
}

Estimate figure_named(const PlaytestResult& result, const std::string& name) {
  return std::ranges::find(result.figures, name, &NamedEstimates::value_type::first)->second;
}

bool covers(const Estimate& estimate, double exact) {
  return estimate.low <= exact && exact <= estimate.high;
}

TEST_CASE("the measures agree with their definitions on small boards") {
  check_measures(true, 3, 2, true);
  check_measures(true, 3, 0, false);
  check_measures(false, 2, 2, true);
}

TEST_CASE("the measures agree with their definitions on larger boards" *
          doctest::test_suite("slow")) {
  check_measures(false, 3, 2, true);
  check_measures(false, 3, 1, false);
  check_measures(true, 4, 2, true);
}

TEST_CASE("simulated games agree with the exact measures" * doctest::test_suite("slow")) {
  const auto game = built_in("fourmi", "board=triangle");
  const std::shared_ptr<Table> table = solved(*game, Storage::dense);
  const SolvedGraph graph(*game, *table, game->start(), {});

  SUBCASE("random and slipping play") {
    for (const auto& [name, slip] : {std::pair{"random", 1.0}, {"perfect:0.2", 0.2}}) {
      const Player player = Player::named(name);
      const PlayStatistics exact = play_statistics(graph, slip);
      // One interval in twenty misses by design, so count over many seeds.
      constexpr std::uint64_t seeds = 100;
      std::map<std::string, std::uint64_t> covered;
      for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const Match match{{player, player}, player, player, 200, seed};
        const BestPlay best(*game, table);
        const PlaytestResult result = playtest(*game, &best, game->start(), match, {});
        for (const auto& [figure, truth] :
             {std::pair{"first_wins", exact.first_wins}, {"length", exact.length}, {"gain", 0.0}}) {
          covered[figure] += covers(figure_named(result, figure), truth) ? 1 : 0;
        }
      }
      for (const auto& count : covered) CHECK(count.second >= 88);
    }
  }

  SUBCASE("survival, with the naive figures as each side's guide") {
    constexpr int games = 4000;
    NaiveFourmi rules(true, 4, 2, 2, true);
    NaiveMeasures guide(rules);
    Random random(1);
    int survived = 0;
    for (int number = 0; number < games; ++number) {
      std::string board = rules.start();
      bool kept = true;
      for (bool winner = true; kept && board.find('o') != std::string::npos; winner = !winner) {
        std::vector<std::string> next;
        for (const auto& move : rules.moves(board)) next.push_back(move.second);
        const auto safety = [&](const std::string& to) {
          return winner && rules.outcome(to).is_win() ? 0 : guide.survival(to, 0.1);
        };
        board = !winner              ? std::ranges::min(next, {}, safety)
                : random.chance(0.1) ? random.pick(next)
                                     : std::ranges::max(next, {}, safety);
        kept = !winner || rules.outcome(board).is_loss();
      }
      if (kept) ++survived;
    }
    CHECK(covers(share_estimate(survived, games), ErrorRoom(graph).survival(0.1)));
  }
}

TEST_CASE("stronger players gain on a random one") {
  const auto game = built_in("connect4", "columns=5 rows=4");
  for (const char* name : {"search:3", "mcts:40"}) {
    const Match match{{Player(), Player()}, Player::named(name), Player(), 30};
    CHECK(figure_named(playtest(*game, nullptr, game->start(), match, {}), "gain").low > 0.2);
  }
}

}  // namespace solve::testing::measure_tests
