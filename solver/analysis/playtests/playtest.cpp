#include "solver/analysis/playtests/playtest.hpp"

#include <map>
#include <mutex>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/analysis/playtests/games.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/base/parallel.hpp"

namespace solve {
namespace {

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
      if (played && played->value) ++lengths[static_cast<double>(played->moves.size())];
      if (played && on_game) on_game(*played);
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

  OnGame on_game;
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

}  // namespace

const std::vector<std::string>& playtest_figures() {
  static const std::vector<std::string> names = {"first_wins", "second_wins", "draws", "cut_off",
                                                 "advantage",  "length",      "gain"};
  return names;
}

Match with_training(const AnyGame& game, const State& root, Match match, const Budget& budget) {
  std::vector<Player*> players = {&match.players.front(), &match.players.back()};
  if (match.with_gain) players.insert(players.end(), {&match.stronger, &match.weaker});
  std::ranges::sort(players, {}, &Player::effort);
  Trainer trainer(game, root, match.seed);
  for (Player* player : players) player->train(trainer, budget);
  return match;
}

PlaytestResult playtest(const AnyGame& game, const BestPlay* best, const State& root,
                        const Match& match, const Budget& budget, const OnGame& on_game) {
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

  const std::uint64_t rounds = match.games + (match.with_gain ? match.games % 2 : 0);
  Tally tally;
  tally.on_game = on_game;
  play_all(rounds, for_games, [&](std::uint64_t number, const Budget& share) {
    const auto played_by = [&](const std::array<Player, 2>& players, std::uint64_t stream) {
      Random random(match.seed, stream);
      std::array<Random*, 2> unrecorded{};
      for (const int seat : {0, 1}) {
        if (players[seat].kind == Player::Kind::random && !on_game) unrecorded[seat] = &random;
      }
      const auto play = [&]<class G>(const G& played, typename G::Position start) {
        return play_one_game(
            game, played, start, match.max_plies, share,
            [&](const auto& position, const auto& moves, int seat) {
              return choose_move(players[seat], played, best, position, moves, random, share);
            },
            unrecorded);
      };
      return on_graph ? play(*on_graph, 0) : play(PlayedByRules{game}, root);
    };
    Round round;
    if (number < match.games) round.played = played_by(match.players, number);
    if (match.with_gain) {
      const std::uint64_t stream = match.games + number;
      const bool starts = stream % 2 == 0;
      round.gain = played_by(starts ? std::array{match.stronger, match.weaker}
                                    : std::array{match.weaker, match.stronger},
                             stream)
                       .value;
      if (round.gain && !starts) round.gain = opposite(*round.gain);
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
  if (match.with_gain && tally.rounds > 1) {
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
