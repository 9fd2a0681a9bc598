#include "solver/analysis/playtest.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "solver/base/buffer.hpp"
#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"

namespace solve {
namespace {

struct Played {
  /// For the first player. Nothing if the game was cut off.
  std::optional<Value> value;
  int plies = 0;
  std::string ending{};
};

/// Keeps only counts, since there may be millions of games, and they end in any order.
struct Tally {
  void add(const Played& played) {
    const std::scoped_lock lock(mutex);
    ++values[played.value];
    if (played.value) ++lengths[played.plies];
    if (!played.ending.empty()) ++endings[played.ending];
  }

  std::mutex mutex;
  std::map<std::optional<Value>, std::uint64_t> values;
  Histogram lengths;
  std::map<std::string, std::uint64_t> endings;
};

Played play(const AnyGame& game, const Table* table, State state,
            const std::array<Player, 2>& players, int max_plies, Random random,
            const Budget& budget) {
  constexpr int plies_between_checks = 4;
  std::vector<Successor> moves;
  // Whether the turn is still, or again, the first player's.
  Turn turn = Turn::stays;
  for (int ply = 0;; ++ply) {
    if (ply % plies_between_checks == 0) budget.check();
    if (const auto result = game.result(state)) {
      return {backed_up(*result, turn), ply, game.ending(state)};
    }
    if (ply == max_plies) return {std::nullopt, ply};
    game.successors(state, moves);
    const Player& mover = players[turn == Turn::stays ? 0 : 1];
    const Successor& move = moves[mover.choose(game, table, moves, random, budget)];
    state = move.next;
    turn = followed_by(turn, move.turn);
  }
}

/// Calls `play_game(number, budget)` for each game. Games run side by side, each within its share
/// of the memory. If a share proves too small, the games that are left run fewer at a time, so
/// that the number of threads never decides whether a match can be played.
template <class PlayGame>
void play_all(std::uint64_t games, const Budget& budget, const PlayGame& play_game) {
  std::mutex mutex;
  std::vector<std::uint64_t> to_replay;
  std::uint64_t next = 0;
  for (int at_once = thread_count(); next < games || !to_replay.empty(); at_once /= 2) {
    Budget share = budget;
    share.memory /= at_once;
    bool is_ending = false;
    const auto take_a_game = [&]() -> std::optional<std::uint64_t> {
      const std::scoped_lock lock(mutex);
      if (is_ending) return std::nullopt;
      if (to_replay.empty()) return next < games ? std::optional(next++) : std::nullopt;
      const std::uint64_t number = to_replay.back();
      to_replay.pop_back();
      return number;
    };
    parallel_each(at_once, [&](std::uint64_t /*lane*/) {
      while (const auto number = take_a_game()) {
        try {
          with_shortage_reported([&] { play_game(*number, share); });
        } catch (const ResourceError&) {
          if (at_once == 1 || budget.expired()) throw;
          const std::scoped_lock lock(mutex);
          to_replay.push_back(*number);
          is_ending = true;
        } catch (...) {
          // A fault in the game's rules: the other threads need not play on.
          const std::scoped_lock lock(mutex);
          is_ending = true;
          throw;
        }
      }
    });
    if (!to_replay.empty()) release_freed_memory();
  }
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
  Tally tally;
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> stronger_wins = 0;
  std::atomic<std::uint64_t> stronger_losses = 0;
  play_all(all_games, budget, [&](std::uint64_t number, const Budget& share) {
    const auto played_by = [&](const std::array<Player, 2>& players) {
      return play(game, table, root, players, match.max_plies, Random(match.seed, number), share);
    };
    if (number < match.games) {
      tally.add(played_by(match.players));
    } else {
      const bool stronger_starts = number % 2 == 0;
      const Played played = stronger_starts ? played_by({match.stronger, match.weaker})
                                            : played_by({match.weaker, match.stronger});
      if (played.value == Value::win) ++(stronger_starts ? stronger_wins : stronger_losses);
      if (played.value == Value::loss) ++(stronger_starts ? stronger_losses : stronger_wins);
    }
    budget.report("playing", ++done, all_games);
  });

  const auto share_with = [&](std::optional<Value> value) {
    return share_estimate(tally.values[value], match.games);
  };
  PlaytestResult result;
  result.figures = {{"first_wins", share_with(Value::win)},
                    {"second_wins", share_with(Value::loss)},
                    {"draws", share_with(Value::draw)},
                    {"cut_off", share_with(std::nullopt)},
                    {"advantage", difference_estimate(tally.values[Value::win],
                                                      tally.values[Value::loss], match.games)}};
  const Estimate length = mean_estimate(tally.lengths, 0, game.result(root) ? 0 : match.max_plies);
  if (length.samples > 1) result.figures.emplace_back("length", length);
  result.figures.emplace_back("gain",
                              difference_estimate(stronger_wins, stronger_losses, gain_games));
  for (const auto& [ending, count] : tally.endings) {
    result.endings.emplace_back(ending, share_estimate(count, match.games));
  }
  return result;
}

}  // namespace solve
