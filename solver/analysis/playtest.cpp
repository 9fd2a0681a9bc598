#include "solver/analysis/playtest.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "solver/parallel.hpp"

namespace solve {
namespace {

struct Played {
  /// For the first player. Nothing if the game was cut off.
  std::optional<Value> value;
  int plies = 0;
  std::string ending{};

  double points() const { return static_cast<int>(value.value_or(Value::draw)) / 2.0; }
};

Played play(const AnyGame& game, const Table* table, State state,
            const std::array<Player, 2>& players, int max_plies, Random random,
            const Budget& budget) {
  std::vector<Successor> moves;
  for (int ply = 0;; ++ply) {
    if (const auto result = game.result(state)) {
      return {ply % 2 == 0 ? *result : opposite(*result), ply, game.ending(state)};
    }
    if (ply == max_plies) return {std::nullopt, ply};
    if (ply % 16 == 0) budget.check();
    game.successors(state, moves);
    state = moves[players[ply % 2].choose(game, table, moves, random, budget)].next;
  }
}

/// Student's interval collapses when every sample is the same. A score lies between 0 and 1, so it
/// varies no more than a share with its mean, and Wilson's interval for that share holds.
Estimate score_estimate(double points, std::uint64_t games) {
  const auto rounded = [&](double hits) {
    return share_estimate(static_cast<std::uint64_t>(hits), games);
  };
  return {points / static_cast<double>(games), rounded(std::floor(points)).low,
          rounded(std::ceil(points)).high, games};
}

Estimate as_lead(Estimate score) {
  return {2 * score.estimate - 1, 2 * score.low - 1, 2 * score.high - 1, score.samples};
}

}  // namespace

const std::vector<std::string>& playtest_figures() {
  static const std::vector<std::string> names = {"first_wins", "second_wins", "draws", "cut_off",
                                                 "advantage",  "length",      "gain"};
  return names;
}

PlaytestResult playtest(const AnyGame& game, const Table* table, const State& root,
                        const Match& match, const Budget& budget) {
  // The gain's games come in pairs, so that neither side has the better seat more often.
  const std::uint64_t gain_games = match.games + match.games % 2;
  std::vector<Played> games(match.games + gain_games);
  std::atomic<std::uint64_t> done = 0;
  parallel_each(games.size(), [&](std::uint64_t number) {
    const auto players = number < match.games ? match.players
                         : number % 2 == 0    ? std::array{match.stronger, match.weaker}
                                              : std::array{match.weaker, match.stronger};
    games[number] =
        play(game, table, root, players, match.max_plies, Random(match.seed, number), budget);
    budget.report("playing", ++done, games.size());
  });

  double stronger_points = 0;
  for (std::uint64_t number = match.games; number < games.size(); ++number) {
    stronger_points += number % 2 == 0 ? games[number].points() : 1 - games[number].points();
  }
  games.resize(match.games);
  double first_points = 0;
  std::vector<double> lengths;
  std::map<std::string, std::uint64_t> endings;
  for (const Played& played : games) {
    first_points += played.points();
    if (played.value) lengths.push_back(played.plies);
    if (!played.ending.empty()) ++endings[played.ending];
  }

  const auto share_with = [&](std::optional<Value> value) {
    return share_estimate(std::ranges::count(games, value, &Played::value), match.games);
  };
  PlaytestResult result;
  result.figures = {{"first_wins", share_with(Value::win)},
                    {"second_wins", share_with(Value::loss)},
                    {"draws", share_with(Value::draw)},
                    {"cut_off", share_with(std::nullopt)},
                    {"advantage", as_lead(score_estimate(first_points, match.games))}};
  if (lengths.size() > 1) {
    Estimate length = mean_estimate(lengths);
    length.low = std::max(length.low, 0.0);
    length.high = std::min<double>(length.high, match.max_plies);
    result.figures.emplace_back("length", length);
  }
  result.figures.emplace_back("gain", as_lead(score_estimate(stronger_points, gain_games)));
  for (const auto& [ending, count] : endings) {
    result.endings.emplace_back(ending, share_estimate(count, match.games));
  }
  return result;
}

}  // namespace solve
