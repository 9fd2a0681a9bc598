// Teaches the move order about nodes that are too large to have been searched yet. It plays games
// against itself, and trains on what the guesses one ply further on add up to.
#pragma once

#include <algorithm>
#include <vector>

#include "solver/search/weak/move_order.hpp"

namespace solve::search {

/// The search is recursive, and a line must fit a thread's stack.
inline constexpr std::size_t most_weak_plies = 500;

template <WeakTree T>
class SelfPlay {
  using Node = typename T::Node;
  using Order = MoveOrder<T>;
  using Move = typename Order::Move;

 public:
  SelfPlay(const T& tree, Order& order, EndgameOf<T>& endgame, std::uint64_t seed)
      : tree_(tree), order_(order), endgame_(endgame), random_(seed, 1) {}

  /// From a node that has no static result.
  void play_game(const Node& start) {
    game_.clear();
    for (std::optional<Node> at = unchecked(tree_, start); at && game_.size() < most_weak_plies;) {
      at = play_ply(*at);
    }
    // The rest of the game has a say in each guess, as in TD(lambda).
    constexpr float lambda = 0.5F;
    for (std::size_t ply = game_.size(); ply-- > 0;) {
      auto& [example, explores] = game_[ply];
      if (ply + 1 < game_.size() && !explores) {
        const auto& [next, target] = game_[ply + 1].example;
        const float later = tree_.keeps_turn(next) ? target.reached : 1 - target.reached;
        example.target.reached = std::lerp(example.target.reached, later, lambda);
      }
      order_.learn_from_self_play(example);
    }
    moves_played_ += game_.size();
  }

  /// From a random node on a line of the search, so that the networks know best the part of the
  /// game that comes next.
  void play_game_near(std::span<const Move* const> line) {
    constexpr float least_log_work = 3;
    std::size_t large = 1;
    while (large < line.size() && line[large]->guess.log_of_likely_work() >= least_log_work)
      ++large;
    play_game(line[random_.below(large)]->node);
  }

  std::uint64_t moves_played() const { return moves_played_; }

 private:
  /// Moves with one key need one proof. That is common only near a symmetric start.
  static constexpr std::size_t plies_with_images = 3;

  struct Ply {
    typename Order::Example example;
    /// Whether its move was a random one.
    bool explores = false;
  };

  /// Adds the node to the game, and returns the next one.
  std::optional<Node> play_ply(const Node& node) {
    if constexpr (HasEndgame<T>) {
      if (is_endgame<T>(node)) {
        const std::uint64_t before = endgame_.nodes();
        const bool succeeds = endgame_.settle(node).succeeds;
        const float work = 1 + static_cast<float>(endgame_.nodes() - before) / work_of_a_node;
        game_.push_back({{node, TrainingTarget::of(succeeds, work)}});
        return std::nullopt;
      }
    }
    MoveTally<T> tally(tree_, node);
    order_.list_moves(node, tally, moves_);
    if (tally.succeeds() || moves_.empty()) {
      game_.push_back({{node, TrainingTarget::of(tally.succeeds(), 1)}});
      return std::nullopt;
    }
    if (game_.size() < plies_with_images) drop_images();
    order_.judge(moves_);
    const Move* best = &moves_.front();
    float least_odds = best->guess.log_odds;
    float work = 1;
    for (const Move& move : moves_) {
      if (move.penalty < best->penalty) best = &move;
      least_odds = std::min(least_odds, move.guess.log_odds);
      work += rough_exp2(std::max(move.guess.log_work_to_succeed, 0.0F));
    }
    const TrainingTarget target{probability_of(-least_odds), rough_log2(work),
                                rough_log2(1 + rough_exp2(std::max(best->guess.log_work, 0.0F)))};
    // A proof meets every move of the side that fails, but only good moves of the other side.
    const bool fails = least_odds > 0;
    const Move& move = random_.chance(fails ? 0.8 : 0.25) ? random_move(!fails) : *best;
    game_.push_back({{node, target}, &move != best});
    return move.node;
  }

  const Move& random_move(bool takes_better_of_two) {
    const Move& one = random_.pick(moves_);
    const Move& other = takes_better_of_two ? random_.pick(moves_) : one;
    return other.penalty < one.penalty ? other : one;
  }

  void drop_images() {
    if (std::ranges::any_of(moves_, is_endgame<T>, &Move::node)) return;
    std::ranges::sort(moves_, {}, [](const Move& move) { return move.address.hash; });
    moves_.erase(std::ranges::unique(moves_, {}, &Move::address).begin(), moves_.end());
  }

  const T& tree_;
  Order& order_;
  EndgameOf<T>& endgame_;
  Random random_;
  std::vector<Ply> game_;
  std::vector<Move> moves_;
  std::uint64_t moves_played_ = 0;
};

}  // namespace solve::search
