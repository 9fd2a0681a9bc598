// Guesses which move succeeds with the least work, and learns from every search. It only orders
// moves, so it can cost time but cannot change an answer.
//
// Three networks divide the nodes by height. The late one is small, and has examples in plenty. The
// middle one has fewer, and replays each many times. The early one could wait hours for its first
// example, so it learns by self-play, from its own guesses further on.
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
  static constexpr const WeakTuning& tuning = T::tuning;

 public:
  /// Nodes above this height are all treated alike.
  static constexpr int most_height = 31;

  /// A move whose result is not known yet, or the root.
  struct Move {
    Node node;
    /// Unused in an endgame.
    typename Table::Address address;
    int height;
    /// For the opponent of the player who makes the move.
    Guess guess{};
    /// About the logarithm of the work that it takes to succeed by this move.
    float penalty = 0;
  };

  MoveOrder(const T& tree, const Table& table, std::uint64_t seed)
      : tree_(tree), table_(table), random_(seed) {}

  static bool is_endgame([[maybe_unused]] const Node& node) {
    if constexpr (HasEndgame<T>) return T::Endgame::suits(node);
    return false;
  }

  Move root_move(const Node& root) const {
    return {root, table_.address(tree_.key(root)), height_of(root, most_height)};
  }

  /// Lists the moves that neither the tree nor the table settles, and tallies the others. It stops
  /// at a move that succeeds.
  void list_moves(const Move& parent, MoveTally<T>& tally, std::vector<Move>& moves,
                  [[maybe_unused]] bool for_proof = false) const {
    const auto check_key = [&]([[maybe_unused]] const Node& node) {
      if constexpr (ChecksKeys<T>) {
        if (for_proof) tree_.check_key(node);
      }
    };
    check_key(parent.node);
    moves.clear();
    on_best_cpu_path([&](auto /*path*/) {
      tree_.expand(parent.node, [&](const Node& child) {
        if (const auto result = tree_.static_result(child)) {
          check_key(child);
          return tally.add(child, *result);
        }
        moves.push_back({child, is_endgame(child) ? Address{} : table_.address(tree_.key(child)),
                         height_of(child, parent.height)});
        return false;
      });
      for (std::size_t index = moves.size(); index-- > 0 && !tally.succeeds();) {
        if (is_endgame(moves[index].node)) continue;
        if (const auto result = table_.probe(moves[index].address)) {
          tally.add(moves[index].node, *result);
          moves[index] = moves.back();
          moves.pop_back();
        }
      }
    });
  }

  /// Sorts the moves of a node of that height, the best first. Returns whether one is likely to
  /// succeed.
  bool sort(std::span<Move> moves, int height) {
    if (moves.size() < 2) return true;
    float least_odds = sure_odds;
    judge(moves, height);
    for (const Move& move : moves) least_odds = std::min(least_odds, move.guess.log_odds);
    sort_by_penalty(moves);
    // Where every move will fail, their order does not matter.
    if (height >= tuning.look_ahead_height && least_odds < 2) {
      const float limit = moves[0].penalty + 6;
      std::size_t count = 1;
      while (count < std::min(moves.size(), most_looked_at) && moves[count].penalty < limit) {
        ++count;
      }
      for (Move& move : moves.first(count > 1 ? count : 0)) {
        move.penalty = look_ahead(move, height >= tuning.far_look_ahead_height ? 2 : 1);
      }
      sort_by_penalty(moves.first(count));
    }
    return least_odds < 0;
  }

  /// Learns from the search of a move of a node whose height is `parent_height`.
  void learn(const Move& move, int parent_height, bool succeeds, std::uint64_t work) {
    Example example{move.node, TrainingTarget::of(succeeds, work)};
    ReplayBuffer& buffer = searched_[move.height];
    // Replay takes a few hundredths of the time that the example took to make.
    const std::uint64_t replays = std::min<std::uint64_t>(work / 256, 200);
    if (parent_height >= tuning.early_height) {
      // This network counts work as self-play does, without transpositions.
      example.target.log_work.reset();
      train(early_, buffer, example, std::min(replays, 4 * buffer.added), replay_rate);
      calibrate(move.height, work);
    } else if (has_middle && parent_height >= tuning.middle_height) {
      train(middle_, buffer, example, replays, replay_rate);
    } else {
      on_best_cpu_path([&](auto /*path*/) {
        late_[tree_.needs_win(move.node)].learn(tree_.features(move.node), example.target,
                                                late_rate);
      });
    }
  }

  /// Plays a game against itself, and trains the early network on it. The game ends at a settled
  /// node or after `most_plies`, or else at `last_height`, and only then is the node returned.
  std::optional<Move> play_game(const Move& root, int last_height, std::size_t most_plies) {
    const int plies = tuning.self_play.plies;
    game_.clear();
    std::optional<Move> at = root;
    while (at && at->height > last_height) {
      const Guess guess = guess_ahead(*at, plies);
      const std::vector<Move>& moves = ahead_[plies];
      // A proof meets every move of the side that fails, but only good moves of the other side.
      const bool fails =
          tuning.self_play.expects_draw ? tree_.needs_win(at->node) : guess.log_odds < 0;
      const bool explores = random_.chance(fails ? tuning.self_play.exploration : 0.15);
      game_.push_back({at->node, TrainingTarget::of(guess)});
      if (moves.empty() || game_.size() == most_plies) {
        at.reset();
      } else {
        at = explores ? random_.pick(moves) : std::ranges::min(moves, {}, &Move::penalty);
        at->height = height_of(at->node, most_height);
      }
    }
    train_on_game();
    return at;
  }
  std::size_t plies_of_last_game() const { return game_.size(); }

  /// Restarts the late networks from what self-play has taught, if they have the same shape.
  void copy_early_network() {
    if constexpr (tuning.late_width == tuning.early_width) late_.fill(early_);
  }

  /// The weights of all its networks, so that threads and processes can adopt their mean.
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

 private:
  using Address = typename Table::Address;
  using Inputs = decltype(std::declval<const T&>().features(std::declval<Node>()));

  static constexpr bool has_middle = tuning.middle_height < tuning.early_height;
  static constexpr float late_rate = 0.007F;
  static constexpr float replay_rate = 0.003F;
  static constexpr std::size_t played_capacity = 20'000;
  static constexpr std::size_t most_looked_at = 6;
  /// The weight of a look ahead, against that of the network's first guess.
  static constexpr float trust_in_look_ahead = 0.8F;
  static constexpr float hopeless = 99;
  /// The log odds of a sure thing.
  static constexpr float sure_odds = 8;

  struct Example {
    Node node;
    TrainingTarget target;
  };

  /// The latest examples.
  struct ReplayBuffer {
    std::vector<Example> examples;
    std::uint64_t added = 0;
  };

  int height_of([[maybe_unused]] const Node& node, int otherwise) const {
    if constexpr (KnowsHeight<T>) return std::min(tree_.height(node), most_height);
    return otherwise;
  }

  static void sort_by_penalty(std::span<Move> moves) {
    std::ranges::sort(moves, {}, &Move::penalty);
  }

  /// Sets a move's guess and penalty, from a guess about the node that it leads to.
  void rate(Move& move, Guess guess) const {
    move.guess = tree_.keeps_turn(move.node)
                     ? Guess{-guess.log_odds, guess.log_work_to_succeed, guess.log_work}
                     : guess;
    move.penalty = move.guess.penalty(tuning.weight_of_work);
  }

  /// Rates the moves of a node of that height, by the network for such nodes.
  [[gnu::noinline]] void judge(std::span<Move> moves, int parent_height) {
    on_best_cpu_path([&](auto /*path*/) {
      for (Move& move : moves) {
        const Inputs inputs = tree_.features(move.node);
        if (parent_height < tuning.early_height) {
          const Guess guess = has_middle && parent_height >= tuning.middle_height
                                  ? middle_.guess(inputs)
                                  : late_[tree_.needs_win(move.node)].guess(inputs);
          rate(move, {guess.log_odds, guess.log_work, guess.log_work});
          continue;
        }
        const Guess guess = early_.guess(inputs);
        if constexpr (!KnowsHeight<T>) {
          const float height =
              height_scale_ * (guess.log_odds > 0 ? guess.log_work_to_succeed : guess.log_work);
          move.height = height > 0 ? static_cast<int>(std::min<float>(height, most_height)) : 0;
        }
        rate(move, guess);
      }
    });
  }

  /// Self-play misjudges the size of a search by a factor that differs from game to game.
  void calibrate(int guessed_height, std::uint64_t work) {
    const int height = static_cast<int>(std::bit_width(work / 16));
    if (height == guessed_height || std::max(height, guessed_height) < tuning.early_height) return;
    const float step = height > guessed_height ? 0.003F : -0.003F;
    height_scale_ = std::clamp(height_scale_ + step, 0.5F, 4.0F);
  }

  /// A better penalty for a move, from the best answer to each reply. A reply that the table
  /// already answers costs nothing, which favours proofs that share their parts.
  float look_ahead(const Move& move, int turns) {
    if (tree_.keeps_turn(move.node)) return move.penalty;
    MoveTally<T> tally(tree_, move.node);
    list_moves(move, tally, replies_[turns]);
    float seen = hopeless;
    if (!tally.succeeds()) {
      float sum = 1;
      for (const Move& reply : replies_[turns]) {
        sum += std::exp2((tree_.keeps_turn(reply.node) ? move.penalty : best_answer(reply, turns)) /
                         2);
      }
      seen = 2 * std::log2(sum);
    }
    return std::lerp(move.penalty, seen, trust_in_look_ahead);
  }

  float best_answer(const Move& reply, int turns) {
    std::vector<Move>& answers = answers_[turns];
    MoveTally<T> tally(tree_, reply.node);
    list_moves(reply, tally, answers);
    if (tally.succeeds()) return -hopeless;
    float best = hopeless;
    judge(answers, reply.height);
    for (const Move& answer : answers) best = std::min(best, answer.penalty);
    if (turns == 1) return best;
    sort_by_penalty(answers);
    const float limit = best + 2;
    best = hopeless;
    for (std::size_t i = 0; i < 2 && i < answers.size() && answers[i].penalty < limit; ++i) {
      best = std::min(best, look_ahead(answers[i], turns - 1));
    }
    return best;
  }

  /// Backs up the guesses `plies` below a node. It leaves the node's open moves in ahead_[plies],
  /// or none if the node is settled.
  Guess guess_ahead(const Move& at, int plies) {
    std::vector<Move>& moves = ahead_[plies];
    MoveTally<T> tally(tree_, at.node);
    list_moves(at, tally, moves);
    if (tally.succeeds()) {
      moves.clear();
      return {sure_odds, 0, 0};
    }
    Guess guess{-sure_odds, 0, 0};
    float least_penalty = hopeless;
    float work = 1;
    if (plies == 1) judge(moves, at.height);
    for (Move& move : moves) {
      if (plies > 1) rate(move, guess_ahead(move, plies - 1));
      const Guess next = move.guess;
      guess.log_odds = std::max(guess.log_odds, -std::max(next.log_odds, -sure_odds));
      work += std::exp2(std::min(next.log_work_to_succeed, hopeless));
      if (move.penalty < least_penalty) guess.log_work_to_succeed = next.log_work;
      least_penalty = std::min(least_penalty, move.penalty);
    }
    guess.log_work = std::log2(work);
    return guess;
  }

  void train_on_game() {
    const auto& settings = tuning.self_play;
    // Large steps learn fast at first, and small ones learn more in the end.
    const float rate =
        std::max(replay_rate,
                 settings.learning_rate / std::sqrt(1 + static_cast<float>(played_.added) / 3e5F));
    for (std::size_t ply = game_.size(); ply-- > 0;) {
      Example& example = game_[ply];
      // Random moves count too, so that of two winning moves the safer one scores higher.
      if (ply + 1 < game_.size()) {
        const auto& [next, target] = game_[ply + 1];
        const float later = tree_.keeps_turn(next) ? target.reached : 1 - target.reached;
        example.target.reached = std::lerp(example.target.reached, later, settings.lambda);
      }
      train(early_, played_, example, settings.replays, rate);
    }
  }

  /// Trains on the example, and then on `replays` older ones, each under a random symmetry.
  template <class Net>
  void train(Net& network, ReplayBuffer& buffer, const Example& example, std::uint64_t replays,
             float rate) {
    const std::size_t capacity = &buffer == &played_ ? played_capacity : tuning.replay_capacity;
    if (buffer.examples.size() < capacity) buffer.examples.push_back(example);
    buffer.examples[buffer.added++ % capacity] = example;
    on_best_cpu_path([&](auto /*path*/) {
      for (std::uint64_t step = 0; step <= replays; ++step) {
        const Example& old = step == 0 ? example : random_.pick(buffer.examples);
        const auto symmetry = static_cast<int>(random_.below(tree_.symmetry_count()));
        network.learn(tree_.features(tree_.transform(old.node, symmetry)), old.target, rate);
      }
    });
  }

  template <class Visit>
  void visit_weights(Visit visit) {
    for (auto& network : late_) network.visit_weights(visit);
    if (has_middle) middle_.visit_weights(visit);
    early_.visit_weights(visit);
  }

  const T& tree_;
  const Table& table_;
  Random random_;
  /// Real heights, as a multiple of those that the early network guesses.
  float height_scale_ = 1;
  /// By the aim of the player to move.
  std::array<Network<Inputs, tuning.late_width>, 2> late_;
  Network<Inputs, 64> middle_;
  Network<Inputs, tuning.early_width> early_;
  /// By height, so that the many low examples do not crowd out the others.
  std::array<ReplayBuffer, most_height + 1> searched_;
  ReplayBuffer played_;
  std::vector<Example> game_;
  /// By the turns or plies that are left to look ahead.
  std::array<std::vector<Move>, 3> replies_;
  std::array<std::vector<Move>, 3> answers_;
  std::array<std::vector<Move>, 3> ahead_;
};

}  // namespace solve::search
