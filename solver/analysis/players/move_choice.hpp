// How each kind of player chooses a move. The game is a template parameter, so that a small game
// can be played on its graph, without running its rules again and again.
#pragma once

#include <algorithm>
#include <cmath>

#include "solver/analysis/players/players.hpp"
#include "solver/analysis/strong/strong_player.hpp"

namespace solve {

/// Alpha-beta to a fixed depth, which trusts the game's guess at the lead. A throw is worth the
/// mean of its outcomes.
template <class G>
class DepthSearch {
  using Position = typename G::Position;
  using Move = typename G::Move;

 public:
  DepthSearch(const G& game, int depth, const Budget& budget)
      : game_(game), budget_(budget), moves_at_(depth) {}

  std::size_t choose(const auto& moves, Random& random) {
    std::size_t best = 0;
    int alpha = -unbounded;
    for (const std::size_t move : shuffled_indices(moves.size(), random)) {
      const int own =
          move_score(moves[move], static_cast<int>(moves_at_.size()) - 1, alpha, unbounded);
      if (own > alpha) std::tie(best, alpha) = std::pair(move, own);
    }
    return best;
  }

 private:
  static constexpr int won = 10'000;
  static constexpr int unbounded = 2 * won;
  static constexpr int nodes_between_checks = 16;

  /// For the player who makes the move.
  int move_score(const Move& move, int depth, int alpha, int beta) {
    if (!game_.ends_ply(move)) {
      std::vector<Move> buffer;
      return score_of(game_.moves(move.next, buffer), depth, alpha, beta);
    }
    return move.turn == Turn::stays ? score(move.next, depth, alpha, beta)
                                    : -score(move.next, depth, -beta, -alpha);
  }

  int score(const Position& state, int depth, int alpha, int beta) {
    // More depth left means an earlier end, which the winner prefers.
    if (const auto result = game_.result(state))
      return (static_cast<int>(*result) - 1) * (won + depth);
    if (depth == 0) return game_.lead(state);
    if (++nodes_ % nodes_between_checks == 0) budget_.check();
    return score_of(game_.moves(state, moves_at_[depth]), depth - 1, alpha, beta);
  }

  int score_of(const auto& moves, int depth, int alpha, int beta) {
    if (is_throw(game_, moves)) {
      return std::lround(mean_of_throw(game_, moves, [&](std::size_t index) {
        return move_score(moves[index], depth, -unbounded, unbounded);
      }));
    }
    for (const Move& move : moves) {
      alpha = std::max(alpha, move_score(move, depth, alpha, beta));
      if (alpha >= beta) break;
    }
    return alpha;
  }

  const G& game_;
  const Budget& budget_;
  std::vector<std::vector<Move>> moves_at_;
  std::uint64_t nodes_ = 0;
};

/// Monte Carlo tree search: UCT with uniformly random playouts.
template <class G>
class TreeSearch {
  using Position = typename G::Position;
  using Move = typename G::Move;

 public:
  TreeSearch(const G& game, Random& random) : game_(game), random_(random) {}

  Player::Choice choose(const auto& moves, int playouts, const Budget& budget) {
    std::vector<Node> children = unvisited(moves.size());
    int playout = 0;
    for (; playout < playouts && bytes_ <= budget.memory && !budget.expired(); ++playout) {
      Node& child = most_promising(children, playout);
      visit(child, moves[child.move]);
    }
    const auto merit = [](const Node& node) { return std::pair(node.visits, node.points); };
    return {std::ranges::max_element(children, {}, merit)->move, playout == playouts};
  }

 private:
  static constexpr int longest_playout = 100;

  struct Node {
    std::uint32_t move = 0;
    int visits = 0;
    /// For the player who makes the move: 1 a win, and a half for a draw or an unfinished playout.
    double points = 0;
    std::vector<Node> children{};
  };

  std::vector<Node> unvisited(std::size_t moves) {
    constexpr std::size_t heap_overhead = 16;
    bytes_ += moves * sizeof(Node) + heap_overhead;
    std::vector<Node> children;
    children.reserve(moves);
    for (const std::size_t move : shuffled_indices(moves, random_)) {
      children.push_back({static_cast<std::uint32_t>(move)});
    }
    return children;
  }

  static Node& most_promising(std::vector<Node>& children, int visits) {
    if (visits < std::ssize(children)) return children[visits];
    const double log_visits = std::log(visits);
    return *std::ranges::max_element(children, {}, [&](const Node& child) {
      return child.points / child.visits + std::sqrt(log_visits / child.visits);
    });
  }

  /// Plays one game on from `move`, and returns its value for the player who makes that move.
  /// `move` is a copy, since deeper visits overwrite `moves_`.
  Value visit(Node& node, Move move) {
    Value next = Value::draw;
    if (node.visits == 0 || game_.result(move.next)) {
      next = play_out(move.next);
    } else {
      const auto moves = game_.moves(move.next, moves_);
      if (node.children.empty()) node.children = unvisited(moves.size());
      // The first visit was this node's own playout.
      Node& child =
          is_throw(game_, moves)
              ? *std::ranges::find(node.children, random_index(game_, moves, random_), &Node::move)
              : most_promising(node.children, node.visits - 1);
      next = visit(child, moves[child.move]);
    }
    const Value value = backed_up(next, move.turn);
    ++node.visits;
    node.points += static_cast<int>(value) / 2.0;
    return value;
  }

  /// For the player to move in `state`.
  Value play_out(Position state) {
    Turn turn = Turn::stays;
    // A throw, and a choice that leads to one, do not count: games with dice are long.
    for (int ply = 0, steps = 0; ply < longest_playout && steps < 20 * longest_playout; ++steps) {
      if (const auto result = game_.result(state)) return backed_up(*result, turn);
      const auto moves = game_.moves(state, moves_);
      const Move& move = moves[random_index(game_, moves, random_)];
      if (game_.ends_ply(move) && !is_throw(game_, moves)) ++ply;
      state = move.next;
      turn = followed_by(turn, move.turn);
    }
    return Value::draw;
  }

  const G& game_;
  Random& random_;
  std::vector<Move> moves_;
  std::uint64_t bytes_ = 0;
};

/// The choice of `mcts` or `strong`. A strong player who had no time to train plays as `mcts`.
template <class G>
Player::Choice search_tree(const Player& player, const G& game, const typename G::Position& from,
                           const auto& moves, Random& random, const Budget& budget) {
  if (player.trained) {
    const StrongChoice choice =
        player.trained->choose(game.state(from), player.effort, random, budget);
    return {choice.move, choice.at_full_strength, choice.points};
  }
  Player::Choice choice = TreeSearch<G>(game, random).choose(moves, player.effort, budget);
  if (player.kind == Player::Kind::strong) choice.at_full_strength = false;
  return choice;
}

/// One of the best moves, at random. Nothing if none is proved within the budget.
template <class G>
std::optional<std::size_t> choose_best(const G& game, const BestPlay& play, const State& from,
                                       const Verdict& verdict, const auto& moves, Random& random,
                                       const Budget& budget) {
  for (const std::size_t move : shuffled_indices(moves.size(), random)) {
    if (play.is_best(from, verdict, game.state(moves[move].next), moves[move].turn, budget)
            .value_or(false))
      return move;
  }
  return std::nullopt;
}

/// As Player::choose.
template <class G>
std::size_t choose_move(const Player& player, const G& game, const BestPlay* best,
                        const typename G::Position& from, const auto& moves, Random& random,
                        const Budget& budget) {
  using Kind = Player::Kind;
  if (player.kind == Kind::random || moves.size() == 1 || is_throw(game, moves) ||
      random.chance(player.slip))
    return random_index(game, moves, random);
  if (player.kind == Kind::search)
    return DepthSearch<G>(game, player.effort, budget).choose(moves, random);
  if (player.kind != Kind::perfect) {
    const Player::Choice choice = search_tree(player, game, from, moves, random, budget);
    if (choice.at_full_strength) return choice.move;
    budget.check();
    throw ResourceError("the tree of " + player.name() +
                        " does not fit; raise --memory, or use fewer playouts");
  }
  const State state = game.state(from);
  return choose_best(game, *best, state, best->verdict(state), moves, random, budget).value();
}

}  // namespace solve
