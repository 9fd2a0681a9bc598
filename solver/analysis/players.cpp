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

class DepthSearch {
 public:
  DepthSearch(const AnyGame& game, int depth, const Budget& budget)
      : game_(game), budget_(budget), moves_at_(depth) {}

  std::size_t choose(std::span<const Successor> moves, Random& random) {
    std::size_t best = 0;
    int alpha = -unbounded;
    for (const std::size_t move : shuffled_indices(moves.size(), random)) {
      const int own =
          -score(moves[move].next, static_cast<int>(moves_at_.size()) - 1, -unbounded, -alpha);
      if (own > alpha) std::tie(best, alpha) = std::pair(move, own);
    }
    return best;
  }

 private:
  static constexpr int won = 10'000;
  static constexpr int unbounded = 2 * won;

  int score(const State& state, int depth, int alpha, int beta) {
    // More depth left means an earlier end, which the winner prefers.
    if (const auto result = game_.result(state))
      return (static_cast<int>(*result) - 1) * (won + depth);
    if (depth == 0) return game_.lead(state);
    if (depth > 2) budget_.check();
    game_.successors(state, moves_at_[depth]);
    for (const Successor& move : moves_at_[depth]) {
      alpha = std::max(alpha, -score(move.next, depth - 1, -beta, -alpha));
      if (alpha >= beta) break;
    }
    return alpha;
  }

  const AnyGame& game_;
  const Budget& budget_;
  std::vector<std::vector<Successor>> moves_at_;
};

/// UCT with uniformly random playouts.
class TreeSearch {
 public:
  TreeSearch(const AnyGame& game, Random& random) : game_(game), random_(random) {}

  std::size_t choose(std::span<const Successor> moves, int playouts, const Budget& budget) {
    std::vector<Node> children = unvisited(moves.size());
    for (int playout = 0; playout < playouts; ++playout) {
      if (playout % 256 == 0) budget.check();
      Node& child = most_promising(children, playout);
      visit(child, moves[child.move].next);
    }
    const auto merit = [](const Node& node) { return std::pair(node.visits, node.points); };
    return std::ranges::max_element(children, {}, merit)->move;
  }

 private:
  static constexpr int longest_playout = 100;

  struct Node {
    std::size_t move = 0;
    int visits = 0;
    /// For the player who makes the move: 1 a win, and a half for a draw or an unfinished playout.
    double points = 0;
    std::vector<Node> children{};
  };

  std::vector<Node> unvisited(std::size_t moves) {
    std::vector<Node> children;
    for (const std::size_t move : shuffled_indices(moves, random_)) children.push_back({move});
    return children;
  }

  static Node& most_promising(std::vector<Node>& children, int visits) {
    if (visits < std::ssize(children)) return children[visits];
    const double log_visits = std::log(visits);
    return *std::ranges::max_element(children, {}, [&](const Node& child) {
      return child.points / child.visits + std::sqrt(log_visits / child.visits);
    });
  }

  /// Returns the points of the player who moved into `state`.
  double visit(Node& node, State state) {
    double points = 0;
    if (node.visits == 0 || game_.result(state)) {
      points = play_out(state);
    } else {
      game_.successors(state, moves_);
      if (node.children.empty()) node.children = unvisited(moves_.size());
      // The first visit was this node's own playout.
      Node& child = most_promising(node.children, node.visits - 1);
      points = 1 - visit(child, moves_[child.move].next);
    }
    ++node.visits;
    node.points += points;
    return points;
  }

  double play_out(State state) {
    for (int ply = 0; ply < longest_playout; ++ply) {
      if (const auto result = game_.result(state)) {
        return static_cast<int>(ply % 2 == 0 ? opposite(*result) : *result) / 2.0;
      }
      game_.successors(state, moves_);
      state = random_.pick(moves_).next;
    }
    return 0.5;
  }

  const AnyGame& game_;
  Random& random_;
  std::vector<Successor> moves_;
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
  if (kind == Kind::mcts) return TreeSearch(game, random).choose(moves, effort, budget);
  const std::vector<std::size_t> order = shuffled_indices(moves.size(), random);
  return *std::ranges::max_element(
      order, {}, [&](std::size_t move) { return table->probe(moves[move].next).for_mover(); });
}

}  // namespace solve
