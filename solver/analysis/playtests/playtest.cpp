#include "solver/analysis/playtests/playtest.hpp"

#include <map>
#include <mutex>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/analysis/players/move_choice.hpp"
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

/// A game of the match, and the game of the same number in the match for the gain.
struct Round {
  std::optional<Played> played;
  /// For the stronger player.
  std::optional<Value> gain;
};

/// Keeps only counts, since there may be millions of games. Rounds end in any order, and are
/// counted in the order of their numbers.
struct Tally {
  /// Returns how many are counted.
  std::uint64_t add(std::uint64_t number, Round round) {
    const std::scoped_lock lock(mutex);
    waiting.emplace(number, std::move(round));
    while (const auto next = waiting.extract(rounds)) {
      const auto& [played, gain] = next.mapped();
      if (played) ++values[played->value];
      if (played && played->value) ++lengths[played->plies];
      if (played && !played->ending.empty()) ++endings[played->ending];
      // The gain's games count in pairs, so that neither side has the better seat more often.
      if (++rounds % 2 == 0) {
        ++gains[last_gain];
        ++gains[gain];
      }
      last_gain = gain;
    }
    return rounds;
  }

  std::mutex mutex;
  std::map<std::uint64_t, Round> waiting;
  std::uint64_t rounds = 0;
  std::map<std::optional<Value>, std::uint64_t> values;
  Histogram lengths;
  std::map<std::string, std::uint64_t> endings;
  std::map<std::optional<Value>, std::uint64_t> gains;
  std::optional<Value> last_gain;
};

/// A small game, whose rules have been run once in each position. A search of two plies looks at
/// every reply to every move, which the rules of a game with many moves make slow.
class PlayedOnGraph {
 public:
  using Position = NodeId;
  using Move = Edge;

  PlayedOnGraph(const AnyGame& game, const PositionGraph& graph, const Budget& budget)
      : graph_(graph), results_(graph.size()), leads_(graph.size()) {
    parallel_ranges(graph.size(), 256, [&](std::uint64_t begin, std::uint64_t end) {
      budget.check();
      for (auto node = begin; node < end; ++node) {
        if (graph.moves(node).empty()) results_[node] = game.result(graph.state(node));
        if (!results_[node]) leads_[node] = game.lead(graph.state(node));
      }
    });
  }

  State state(NodeId node) const { return graph_.state(node); }
  std::optional<Value> result(NodeId node) const { return results_[node]; }
  int lead(NodeId node) const { return leads_[node]; }
  auto moves(NodeId node, std::vector<Edge>& /*buffer*/) const { return graph_.edges(node); }

 private:
  const PositionGraph& graph_;
  std::vector<std::optional<Value>> results_;
  std::vector<int> leads_;
};

template <class G>
Played play_one_game(const AnyGame& rules, const G& game, const BestPlay* best,
                     typename G::Position position, const std::array<Player, 2>& players,
                     int max_plies, Random random, const Budget& budget) {
  constexpr int plies_between_checks = 8;
  std::vector<typename G::Move> buffer;
  // Whether the turn is still, or again, the first player's.
  Turn turn = Turn::stays;
  for (int ply = 0;; ++ply) {
    if (ply % plies_between_checks == 0) budget.check();
    const Player& mover = players[turn == Turn::stays ? 0 : 1];
    if constexpr (std::same_as<G, PlayedByRules>) {
      // The same move as below, without a list of them all.
      if (mover.kind == Player::Kind::random && ply < max_plies) {
        if (const auto move = rules.random_successor(position, random, false)) {
          position = move->next;
          turn = followed_by(turn, move->turn);
          continue;
        }
      }
    }
    if (const auto result = game.result(position)) {
      return {backed_up(*result, turn), ply, rules.ending(game.state(position))};
    }
    if (ply == max_plies) return {std::nullopt, ply};
    const auto moves = game.moves(position, buffer);
    const auto& move = moves[choose_move(mover, game, best, position, moves, random, budget)];
    position = move.next;
    turn = followed_by(turn, move.turn);
  }
}

/// Calls `play_game(number, budget)` for each game. Games run side by side, each within its share
/// of the memory. If a share proves too small, the games that are left run fewer at a time, so
/// that the number of threads never decides whether a match can be played. It ends early when
/// the budget expires.
template <class PlayGame>
void play_all(std::uint64_t games, const Budget& budget, const PlayGame& play_game) {
  std::mutex mutex;
  std::vector<std::uint64_t> to_replay;
  std::uint64_t next = 0;
  for (int at_once = thread_count(); (next < games || !to_replay.empty()) && !budget.expired();
       at_once /= 2) {
    const Budget share = budget.portion(1.0 / at_once);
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
          if (at_once == 1 && !budget.expired()) throw;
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

PlaytestResult playtest(const AnyGame& game, const BestPlay* best, const State& root,
                        const Match& match, const Budget& budget) {
  // The search for a small graph must cost little beside the games themselves.
  constexpr std::uint64_t graph_bytes_a_game = 160 << 10;
  constexpr std::uint64_t most_graph_bytes = 32 << 20;
  const Budget for_graph = budget.share(0.25).portion(
      0.25, std::min(match.games * graph_bytes_a_game, most_graph_bytes));
  const bool are_random = std::ranges::all_of(
      std::array{match.players[0], match.players[1], match.stronger, match.weaker},
      [](const Player& player) { return player.kind == Player::Kind::random; });
  const auto graph =
      are_random ? nullptr
                 : PositionGraph::if_small(game, root, {.up_to_symmetry = false}, for_graph);
  const auto on_graph =
      graph ? std::make_optional<PlayedOnGraph>(game, *graph, budget) : std::nullopt;
  const Budget for_games = budget.without(graph ? for_graph.memory : 0);

  const std::uint64_t rounds = match.games + match.games % 2;
  Tally tally;
  play_all(rounds, for_games, [&](std::uint64_t number, const Budget& share) {
    const auto played_by = [&](const std::array<Player, 2>& players, std::uint64_t stream) {
      const Random random(match.seed, stream);
      return on_graph
                 ? play_one_game(game, *on_graph, best, 0, players, match.max_plies, random, share)
                 : play_one_game(game, PlayedByRules{game}, best, root, players, match.max_plies,
                                 random, share);
    };
    Round round;
    if (number < match.games) round.played = played_by(match.players, number);
    if (const std::uint64_t stream = match.games + number; stream % 2 == 0) {
      round.gain = played_by({match.stronger, match.weaker}, stream).value;
    } else if (const auto value = played_by({match.weaker, match.stronger}, stream).value) {
      round.gain = opposite(*value);
    }
    budget.report("playing", tally.add(number, std::move(round)), rounds);
  });
  if (tally.rounds == 0) budget.check();

  PlaytestResult result;
  // An odd match has one more round, which only completes the gain's last pair.
  result.games = tally.rounds == rounds ? match.games : tally.rounds;
  result.complete = tally.rounds == rounds;
  const auto share_with = [&](std::optional<Value> value) {
    return share_estimate(tally.values[value], result.games);
  };
  result.figures = {{"first_wins", share_with(Value::win)},
                    {"second_wins", share_with(Value::loss)},
                    {"draws", share_with(Value::draw)},
                    {"cut_off", share_with(std::nullopt)},
                    {"advantage", difference_estimate(tally.values[Value::win],
                                                      tally.values[Value::loss], result.games)}};
  const Estimate length = mean_estimate(tally.lengths, 0, game.result(root) ? 0 : match.max_plies);
  if (length.samples > 1) result.figures.emplace_back("length", length);
  if (tally.rounds > 1) {
    result.figures.emplace_back(
        "gain", difference_estimate(tally.gains[Value::win], tally.gains[Value::loss],
                                    tally.rounds - tally.rounds % 2));
  }
  for (const auto& [ending, count] : tally.endings) {
    result.endings.emplace_back(ending, share_estimate(count, result.games));
  }
  return result;
}

}  // namespace solve
