#include "solver/analysis/playtests/playtest.hpp"

#include <map>
#include <mutex>
#include <set>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/analysis/playtests/tally.hpp"
#include "solver/analysis/strong/learned_value.hpp"
#include "solver/base/parallel.hpp"

namespace solve {
namespace {

/// A game of the match, and the game of the same number in the match for the gain.
struct Round {
  std::optional<Played> played;
  /// For the stronger player.
  Played gain;
};

/// Keeps only counts, since there may be millions of games. Rounds end in any order, and are
/// counted in the order of their numbers.
struct Rounds {
  /// Returns how many are counted.
  std::uint64_t add(std::uint64_t number, Round round) {
    const std::scoped_lock lock(mutex);
    waiting.emplace(number, std::move(round));
    while (const auto next = waiting.extract(counted)) {
      auto& [played, gain] = next.mapped();
      if (played) games.add(*played);
      if (played && on_game) on_game(*played);
      // The gain's games count in pairs, so that neither side has the better seat more often.
      if (++counted % 2 == 0) {
        gains.add(last_gain);
        gains.add(gain);
      }
      last_gain = std::move(gain);
    }
    return counted;
  }

  OnGame on_game;
  std::mutex mutex;
  std::map<std::uint64_t, Round> waiting;
  std::uint64_t counted = 0;
  Tally games{Intervals::fixed};
  Tally gains{Intervals::fixed};
  Played last_gain;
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
  static std::uint32_t weight(const Edge& /*move*/) { return 0; }
  static bool ends_ply(const Edge& /*move*/) { return true; }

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

Match with_training(const PlayedGame& game, const State& root, Match match, const Budget& budget) {
  std::vector<Player*> players = {&match.players.front(), &match.players.back()};
  if (match.with_gain) players.insert(players.end(), {&match.stronger, &match.weaker});
  std::erase_if(players, [](const Player* player) { return player->kind != Player::Kind::strong; });
  std::ranges::sort(players, {}, &Player::effort);
  Trainer trainer(game, root, match.seed, networks_for_estimates);
  for (Player* player : players) player->train(trainer, trainer.budget_for_games(budget));
  return match;
}

PlaytestResult playtest(const PlayedGame& game, const BestPlay* best, const State& root,
                        const Match& match, const Budget& budget, const OnGame& on_game) {
  // The search for a small graph must cost little beside the games themselves.
  constexpr std::uint64_t graph_bytes_a_game = 160 << 10;
  constexpr std::uint64_t most_graph_bytes = 32 << 20;
  const Budget for_graph = budget.share(0.25).portion(
      0.25, std::min(match.games * graph_bytes_a_game, most_graph_bytes));
  const std::array everyone = {match.players[0], match.players[1], match.stronger, match.weaker};
  // The strong player runs the rules itself.
  const bool can_use_a_graph = std::ranges::any_of(everyone, [](const Player& player) {
    return player.kind != Player::Kind::strong && player.kind != Player::Kind::random;
  });
  const AnyGame* plain = game.without_chance();
  const auto graph =
      can_use_a_graph && plain != nullptr
          ? PositionGraph::if_small(*plain, root, {.up_to_symmetry = false}, for_graph)
          : nullptr;
  const auto on_graph =
      graph ? std::make_optional<PlayedOnGraph>(*plain, *graph, budget) : std::nullopt;
  std::set<const void*> networks_held;
  for (const Player& player : everyone) {
    if (player.trained) networks_held.insert(player.trained->networks.get());
  }
  const Budget for_games =
      budget.without((graph ? for_graph.memory : 0) + networks_held.size() * strong_player_bytes);

  // An odd match has one more round, which only completes the gain's last pair.
  const std::uint64_t round_count = match.games + (match.with_gain ? match.games % 2 : 0);
  Rounds rounds;
  rounds.on_game = on_game;
  play_all(round_count, for_games, [&](std::uint64_t number, const Budget& share) {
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
      return on_graph ? play(*on_graph, 0) : play(game, root);
    };
    Round round;
    if (number < match.games) {
      std::array players = match.players;
      const auto networks = pair_networks(players, number);
      round.played = played_by(players, number);
      round.played->networks = networks;
    }
    if (match.with_gain) {
      const std::uint64_t stream = match.games + number;
      std::array players = {match.stronger, match.weaker};
      const auto networks = pair_networks(players, number / 2);
      if (stream % 2 != 0) std::swap(players[0], players[1]);
      round.gain = played_by(players, stream);
      round.gain.networks = networks;
      if (stream % 2 != 0) round.gain.change_seats();
    }
    budget.report("playing", rounds.add(number, std::move(round)), round_count);
  });
  if (rounds.counted == 0) budget.check();

  const Tally& tally = rounds.games;
  PlaytestResult result{tally.games(),
                        rounds.counted == round_count,
                        {{"first_wins", tally.share(Value::win)},
                         {"second_wins", tally.share(Value::loss)},
                         {"draws", tally.share(Value::draw)},
                         {"cut_off", tally.share(std::nullopt)},
                         {"advantage", tally.advantage()}},
                        tally.endings(),
                        {match.players[0].name(), match.players[1].name()}};
  const Estimate length = tally.length(game.result(root) ? 0 : match.max_plies);
  if (length.samples > 1) result.figures.emplace_back("length", length);
  if (match.with_gain && rounds.counted > 1)
    result.figures.emplace_back("gain", rounds.gains.advantage());
  return result;
}

}  // namespace solve
