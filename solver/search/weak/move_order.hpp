// Guesses which move succeeds with the least work, and learns from every search. It only orders
// moves, so it can cost time but cannot change an answer.
//
// Work is counted as the search meets it: a node that the table settles costs nothing. So the
// networks learn to prefer proofs that share their parts.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "solver/base/cpu.hpp"
#include "solver/base/random.hpp"
#include "solver/search/network.hpp"
#include "solver/search/weak/table.hpp"

namespace solve::search {

template <WeakTree T>
class MoveOrder {
  using Node = typename T::Node;
  using Table = WeakTable<typename T::Key>;
  using Address = typename Table::Address;
  using Inputs = decltype(std::declval<const T&>().features(std::declval<Node>()));
  static constexpr const WeakTuning& tuning = T::tuning;

 public:
  /// A move whose result is not known yet, or the root.
  struct Move {
    Node node;
    /// Unused in an endgame.
    Address address;
    /// For the opponent of the player who makes the move.
    Guess guess{};
    /// The move with the least is tried first.
    float penalty = 0;
  };

  struct Example {
    Node node;
    TrainingTarget target;
  };

  MoveOrder(const T& tree, const Table& table, std::uint64_t seed)
      : tree_(tree), table_(table), random_(seed) {}

  Move root_move(const Node& root) const { return {root, table_.address(tree_.key(root))}; }
  Guess guess(const Node& node) { return network_for(node).guess(tree_.features(node)); }

  /// Lists the moves that neither the tree nor the table settles, and tallies the others. It stops
  /// at a move that succeeds.
  void list_moves(const Node& parent, MoveTally<T>& tally, std::vector<Move>& moves) const {
    check_key(parent);
    moves.clear();
    on_best_cpu_path([&](auto /*path*/) {
      tree_.expand(parent, [&](const Node& child) {
        if (const auto result = tree_.static_result(child)) {
          check_key(child);
          return tally.add(child, *result);
        }
        Move& move = moves.emplace_back();
        move.node = child;
        if (!is_endgame<T>(child)) move.address = table_.address(tree_.key(child));
        return false;
      });
      for (std::size_t index = moves.size(); index-- > 0 && !tally.succeeds();) {
        if (is_endgame<T>(moves[index].node)) continue;
        if (const auto result = table_.probe(moves[index].address)) {
          tally.add(moves[index].node, *result);
          moves[index] = moves.back();
          moves.pop_back();
        }
      }
    });
  }

  /// Sets the guesses and penalties from the networks alone.
  [[gnu::noinline]] void judge(std::span<Move> moves) {
    on_best_cpu_path([&](auto /*path*/) {
      // The moves that keep the turn are for the other network.
      const auto passes = [&](const Move& move) { return !tree_.keeps_turn(move.node); };
      const std::size_t passing = moves.size() - std::ranges::partition(moves, passes).size();
      for (const std::span<Move> alike : {moves.first(passing), moves.subspan(passing)}) {
        if (alike.empty()) continue;
        if (inputs_.size() < alike.size()) inputs_.resize(alike.size());
        for (std::size_t i = 0; i < alike.size(); ++i) inputs_[i] = tree_.features(alike[i].node);
        auto& own = network_for(alike[0].node);
        own.network.guess_all(std::span(inputs_).first(alike.size()), own.last,
                              [&](std::size_t i, const Guess& guess) { rate(alike[i], guess); });
      }
    });
  }

  /// Sets the penalties for a search. Returns whether a move is likely to succeed.
  bool rank(std::span<Move> moves) {
    constexpr float little_hope = 1.5F;
    // A look ahead pays where a move's proof is expected to have 2^5.5 nodes.
    constexpr float large = 5.5F;
    judge(moves);
    const Guess best = std::ranges::min_element(moves, {}, &Move::penalty)->guess;
    if (best.log_odds > little_hope) {
      // Where all must be searched, small proofs come first, since larger ones can use them.
      for (Move& move : moves) move.penalty = move.guess.log_work_to_succeed;
    } else if (best.log_work >= large) {
      rank_again(moves);
    }
    return best.log_odds < 0;
  }

  /// For the moves of a checked node: ranks them by what the unchecked search found, and returns
  /// whether one succeeded there. Nothing if the table does not tell.
  std::optional<bool> rank_by_unchecked_results(std::span<Move> moves) const {
    bool has_all = true;
    for (Move& move : moves) {
      const auto result = table_.probe(table_.address(tree_.key(unchecked(tree_, move.node))));
      has_all = has_all && result;
      if (result && result->succeeds == tree_.keeps_turn(move.node)) {
        move.penalty = -hopeless;
        return true;
      }
    }
    return has_all ? std::optional(false) : std::nullopt;
  }

  /// Learns from the search of a node. Most searches are tiny, so it takes only so many of each
  /// size, and goes over the large ones again and again.
  void learn_from_search(const Node& node, bool succeeds, std::uint64_t work) {
    const std::uint64_t nodes = work / work_of_a_node;
    ReplayBuffer& buffer = searched_[std::min<std::size_t>(std::bit_width(nodes) / 2, sizes - 1)];
    if (buffer.added * searches_for_an_example > ++searches_) return;
    const float size = std::max(static_cast<float>(work) / work_of_a_node, 1.0F);
    train(buffer, {node, TrainingTarget::of(succeeds, size)},
          std::min<std::uint64_t>({1 + nodes / 512, buffer.added / 8, 32}));
  }
  void learn_from_self_play(const Example& example) { train(played_, example, 1); }

  /// The weights of both networks, so that threads and processes can adopt their mean.
  std::vector<float> weights() {
    std::vector<float> all;
    visit_weights([&](std::span<float> run) { all.insert(all.end(), run.begin(), run.end()); });
    return all;
  }
  void adopt(std::span<const float> weights) {
    visit_weights([&](std::span<float> run) {
      std::ranges::copy(weights.first(run.size()), run.begin());
      weights = weights.subspan(run.size());
    });
  }

  /// With its examples, and a copy of its weights.
  static constexpr std::uint64_t most_bytes() {
    return 2 * sizeof(MoveOrder) + (sizes + 2) * replay_capacity * sizeof(Example);
  }

 private:
  static constexpr std::size_t sizes = 8;
  static constexpr std::uint64_t searches_for_an_example = 64;
  static constexpr std::size_t replay_capacity = 1 << 13;
  static constexpr std::size_t most_looked_at = 5;
  /// The weight of a look ahead, against that of the network's first guess.
  static constexpr float trust_in_look_ahead = 0.8F;
  static constexpr float hopeless = 99;

  /// The latest examples.
  struct ReplayBuffer {
    std::vector<Example> examples;
    std::uint64_t added = 0;
  };

  void check_key([[maybe_unused]] const Node& node) const {
    if constexpr (ChecksKeys<T>) {
      if (tree_.is_checked(node)) tree_.check_key(node);
    }
  }

  auto& network_for(const Node& node) { return networks_[tree_.needs_win(node) ? 1 : 0]; }

  /// Sets a move's guess and penalty, from a guess about the node that it leads to.
  void rate(Move& move, const Guess& guess) const {
    const Guess own = tree_.keeps_turn(move.node)
                          ? Guess{-guess.log_odds, guess.log_work_to_succeed, guess.log_work}
                          : guess;
    move.guess = own;
    move.penalty = own.penalty();
  }

  /// Looks ahead from the best few moves. The others stay behind them.
  void rank_again(std::span<Move> moves) {
    std::ranges::sort(moves, {}, &Move::penalty);
    const float limit = moves[0].penalty + 3;
    std::size_t count = 1;
    while (count < std::min(moves.size(), most_looked_at) && moves[count].penalty < limit) ++count;
    if (count == 1) return;
    float rise = 0;
    for (Move& move : moves.first(count)) {
      const float before = std::exchange(move.penalty, look_ahead(move));
      if (move.penalty < hopeless / 2) rise = std::max(rise, move.penalty - before);
    }
    for (Move& move : moves.subspan(count)) move.penalty += rise;
  }

  /// A better penalty for a move, from the best answer to each reply. A reply that the table
  /// already answers costs nothing.
  float look_ahead(const Move& move) {
    if (tree_.keeps_turn(move.node) || is_endgame<T>(move.node)) return move.penalty;
    const Node node = unchecked(tree_, move.node);
    MoveTally<T> tally(tree_, node);
    list_moves(node, tally, replies_);
    float seen = hopeless;
    if (!tally.succeeds()) {
      float sum = 1;
      for (const Move& reply : replies_) {
        const bool is_answered = !tree_.keeps_turn(reply.node);
        sum += rough_exp2((is_answered ? best_answer(reply.node) : move.penalty) / 2);
      }
      seen = 2 * rough_log2(sum);
    }
    return std::lerp(move.penalty, seen, trust_in_look_ahead);
  }

  float best_answer(const Node& node) {
    MoveTally<T> tally(tree_, node);
    list_moves(node, tally, answers_);
    if (tally.succeeds()) return -hopeless;
    float best = hopeless;
    judge(answers_);
    for (const Move& answer : answers_) best = std::min(best, answer.penalty);
    return best;
  }

  /// Trains on the example, and then on `replays` older ones.
  [[gnu::noinline]] void train(ReplayBuffer& buffer, const Example& example,
                               std::uint64_t replays) {
    if (buffer.examples.size() < replay_capacity) buffer.examples.push_back(example);
    buffer.examples[buffer.added++ % replay_capacity] = example;
    const auto examples = static_cast<float>(networks_[0].trainer.examples());
    const float rate = std::max(0.001F, 0.006F / std::sqrt(1 + examples / 1e5F));
    on_best_cpu_path([&](auto /*path*/) {
      const Example* next = &example;
      for (std::uint64_t step = 0; step <= replays; ++step) {
        const Example& one = *std::exchange(next, &random_.pick(buffer.examples));
        prefetch_memory(next);
        network_for(one.node).learn(tree_.features(one.node), one.target, rate);
      }
    });
  }

  template <class Visit>
  void visit_weights(Visit visit) {
    for (auto& own : networks_) own.network.visit_weights(visit);
  }

  /// By the aim of the player to move, so that each side has one.
  std::array<OnlineNetwork<Inputs, tuning.width>, 2> networks_;
  const T& tree_;
  const Table& table_;
  Random random_;
  /// By the size of the search.
  std::array<ReplayBuffer, sizes> searched_;
  ReplayBuffer played_;
  std::uint64_t searches_ = 0;
  std::vector<Inputs> inputs_;
  std::vector<Move> replies_;
  std::vector<Move> answers_;
};

}  // namespace solve::search
