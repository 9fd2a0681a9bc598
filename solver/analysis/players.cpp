#include "solver/analysis/players.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve {
namespace {

constexpr int deepest_search = 20;
constexpr int most_playouts = 1'000'000;

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names = {"random", "search", "mcts", "perfect"};
  return names;
}

/// Ties must fall at random, or every game would be the same.
std::vector<std::size_t> shuffled_indices(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (; count > 1; --count) std::swap(order[count - 1], order[random.below(count)]);
  return order;
}

/// Alpha-beta to a fixed depth, which trusts the game's guess at the lead.
class DepthSearch {
 public:
  DepthSearch(const AnyGame& game, int depth, const Budget& budget)
      : game_(game), budget_(budget), moves_at_(depth) {}

  std::size_t choose(std::span<const Successor> moves, Random& random) {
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
  int move_score(const Successor& move, int depth, int alpha, int beta) {
    return move.turn == Turn::stays ? score(move.next, depth, alpha, beta)
                                    : -score(move.next, depth, -beta, -alpha);
  }

  int score(const State& state, int depth, int alpha, int beta) {
    // More depth left means an earlier end, which the winner prefers.
    if (const auto result = game_.result(state))
      return (static_cast<int>(*result) - 1) * (won + depth);
    if (depth == 0) return game_.lead(state);
    if (++nodes_ % nodes_between_checks == 0) budget_.check();
    game_.successors(state, moves_at_[depth]);
    for (const Successor& move : moves_at_[depth]) {
      alpha = std::max(alpha, move_score(move, depth - 1, alpha, beta));
      if (alpha >= beta) break;
    }
    return alpha;
  }

  const AnyGame& game_;
  const Budget& budget_;
  std::vector<std::vector<Successor>> moves_at_;
  std::uint64_t nodes_ = 0;
};

/// Monte Carlo tree search: UCT with uniformly random playouts.
class TreeSearch {
 public:
  TreeSearch(const AnyGame& game, Random& random) : game_(game), random_(random) {}

  Player::Choice choose(std::span<const Successor> moves, int playouts, const Budget& budget) {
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
  Value visit(Node& node, Successor move) {
    Value next = Value::draw;
    if (node.visits == 0 || game_.result(move.next)) {
      next = play_out(move.next);
    } else {
      game_.successors(move.next, moves_);
      if (node.children.empty()) node.children = unvisited(moves_.size());
      // The first visit was this node's own playout.
      Node& child = most_promising(node.children, node.visits - 1);
      next = visit(child, moves_[child.move]);
    }
    const Value value = backed_up(next, move.turn);
    ++node.visits;
    node.points += static_cast<int>(value) / 2.0;
    return value;
  }

  /// For the player to move in `state`.
  Value play_out(State state) {
    Turn turn = Turn::stays;
    for (int ply = 0; ply < longest_playout; ++ply) {
      if (const auto result = game_.result(state)) return backed_up(*result, turn);
      game_.successors(state, moves_);
      const Successor& move = random_.pick(moves_);
      state = move.next;
      turn = followed_by(turn, move.turn);
    }
    return Value::draw;
  }

  const AnyGame& game_;
  Random& random_;
  std::vector<Successor> moves_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Player Player::named(std::string_view name) {
  const std::vector<std::string> parts = split(lower_case(without_spaces(name)), ':');
  const auto found = std::ranges::find(kind_names(), parts[0]);
  if (found == kind_names().end()) throw InputError(unknown_name("player", parts[0], kind_names()));
  Player player{static_cast<Kind>(found - kind_names().begin())};
  const bool searches = player.kind == Kind::search || player.kind == Kind::mcts;
  bool valid = parts.size() <= (player.kind == Kind::random ? 1 : 2);
  if (searches) {
    const bool by_depth = player.kind == Kind::search;
    const auto effort = parts.size() > 1 ? parse_integer(parts[1]) : by_depth ? 2 : 100;
    valid = valid && effort >= 1 && effort <= (by_depth ? deepest_search : most_playouts);
    player.effort = static_cast<int>(effort.value_or(0));
  } else if (parts.size() > 1) {
    player.slip = parse_real(parts[1]).value_or(-1);
    valid = valid && player.slip >= 0 && player.slip <= 1;
  }
  if (valid) return player;
  throw InputError(fmt::format(
      "{} is no player: write random, search:N (1 to {} plies), mcts:N (1 to {} playouts), perfect "
      "or perfect:E (a slip rate from 0 to 1)",
      in_quotes(name), deepest_search, grouped(most_playouts)));
}

std::string Player::name() const {
  const std::string& word = kind_names()[static_cast<int>(kind)];
  if (effort > 0) return fmt::format("{}:{}", word, effort);
  return slip > 0 ? fmt::format("{}:{}", word, slip) : word;
}

std::size_t Player::choose(const AnyGame& game, const Table* table,
                           std::span<const Successor> moves, Random& random,
                           const Budget& budget) const {
  if (kind == Kind::random || moves.size() == 1 || random.chance(slip))
    return random.below(moves.size());
  if (kind == Kind::search) return DepthSearch(game, effort, budget).choose(moves, random);
  if (kind == Kind::mcts) {
    const Choice choice = TreeSearch(game, random).choose(moves, effort, budget);
    if (choice.at_full_strength) return choice.move;
    budget.check();
    throw ResourceError(
        fmt::format("the tree of {} does not fit; raise --memory, or use fewer playouts", name()));
  }
  const std::vector<std::size_t> order = shuffled_indices(moves.size(), random);
  return *std::ranges::max_element(order, {}, [&](std::size_t move) {
    return table->probe(moves[move].next).for_mover(moves[move].turn);
  });
}

Player::Choice Player::choose_within(const AnyGame& game, const Table* table,
                                     std::span<const Successor> moves, Random& random,
                                     const Budget& budget) const {
  if (moves.size() == 1 || kind == Kind::random || kind == Kind::perfect) {
    return {choose(game, table, moves, random, budget)};
  }
  if (kind == Kind::mcts) {
    // choose() draws this number too, and the same seed must give the same move.
    random.chance(slip);
    return TreeSearch(game, random).choose(moves, effort, budget);
  }
  // Each depth breaks ties by the same numbers, so the last gives the move of choose().
  const Random at_first = random;
  Choice choice;
  try {
    for (Player shallower{kind, 1}; shallower.effort <= effort; ++shallower.effort) {
      random = at_first;
      choice.move = shallower.choose(game, table, moves, random, budget);
    }
  } catch (const Stopped&) {
    choice.at_full_strength = false;
  }
  return choice;
}

}  // namespace solve
