#include "solver/analysis/playtest.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "solver/base/parallel.hpp"

namespace solve {
namespace {

struct Played {
  /// For the first player. Nothing if the game was cut off.
  std::optional<Value> value;
  int plies = 0;
  std::string ending{};

  int half_points() const { return static_cast<int>(value.value_or(Value::draw)); }
};

/// Keeps little of each game, since there may be millions, and nothing of the order they end in.
struct Tally {
  static constexpr double cut_off = -1;

  explicit Tally(std::uint64_t games) : lengths(games, cut_off) {}

  void add(std::uint64_t number, const Played& played) {
    const std::scoped_lock lock(mutex);
    ++values[played.value];
    half_points += played.half_points();
    if (played.value) lengths[number] = played.plies;
    if (!played.ending.empty()) ++endings[played.ending];
  }

  std::mutex mutex;
  std::map<std::optional<Value>, std::uint64_t> values;
  std::uint64_t half_points = 0;
  std::vector<double> lengths;
  std::map<std::string, std::uint64_t> endings;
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
Estimate score_estimate(std::uint64_t half_points, std::uint64_t games) {
  return {static_cast<double>(half_points) / static_cast<double>(2 * games),
          share_estimate(half_points / 2, games).low,
          share_estimate((half_points + 1) / 2, games).high, games};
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
  const std::uint64_t all_games = match.games + gain_games;
  Tally tally(match.games);
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> stronger_half_points = 0;
  parallel_each(all_games, [&](std::uint64_t number) {
    const auto played_by = [&](const std::array<Player, 2>& players) {
      return play(game, table, root, players, match.max_plies, Random(match.seed, number), budget);
    };
    if (number < match.games) {
      tally.add(number, played_by(match.players));
    } else if (number % 2 == 0) {
      stronger_half_points += played_by({match.stronger, match.weaker}).half_points();
    } else {
      stronger_half_points += 2 - played_by({match.weaker, match.stronger}).half_points();
    }
    budget.report("playing", ++done, all_games);
  });

  std::vector<double> lengths = std::move(tally.lengths);
  std::erase(lengths, Tally::cut_off);
  const auto share_with = [&](std::optional<Value> value) {
    return share_estimate(tally.values[value], match.games);
  };
  PlaytestResult result;
  result.figures = {{"first_wins", share_with(Value::win)},
                    {"second_wins", share_with(Value::loss)},
                    {"draws", share_with(Value::draw)},
                    {"cut_off", share_with(std::nullopt)},
                    {"advantage", as_lead(score_estimate(tally.half_points, match.games))}};
  if (lengths.size() > 1) {
    Estimate length = mean_estimate(lengths);
    length.low = std::max(length.low, 0.0);
    length.high = std::min<double>(length.high, match.max_plies);
    result.figures.emplace_back("length", length);
  }
  result.figures.emplace_back("gain", as_lead(score_estimate(stronger_half_points, gain_games)));
  for (const auto& [ending, count] : tally.endings) {
    result.endings.emplace_back(ending, share_estimate(count, match.games));
  }
  return result;
}

}  // namespace solve
