// Monte Carlo tree search with three additions: RAVE (Gelly and Silver, 2011), proved wins and
// losses (Winands, Björnsson and Saito, 2008), and the minimax of a learned value beside the mean
// (Lanctot, Winands, Pepels and Sturtevant, 2014).
#include <algorithm>
#include <deque>

#include "solver/analysis/strong/learned_value.hpp"
#include "solver/analysis/strong/strong_player.hpp"

namespace solve {
namespace {

struct Mix {
  bool plays_out;
  /// The weight of the learned value's minimax in a move's worth. The rest is that of the mean.
  float minimax_weight;
  float exploration;
  /// After about so many visits, a move's own mean counts for as much as its RAVE mean.
  float rave_visits;
};

/// By Evaluation.
constexpr std::array<Mix, 3> mixes = {
    {{false, 0.5F, 0.25F, 0}, {true, 0.35F, 0.1F, 100}, {true, 0.05F, 0.03F, 1000}}};

class StrongSearch {
 public:
  StrongSearch(const StrongPlayer& player, Random& random)
      : game_(*player.game),
        sample_(*player.sample),
        mix_(mixes[static_cast<int>(player.evaluation)]),
        value_(*player.value),
        random_(random) {}

  StrongChoice choose(const State& state, int effort, const Budget& budget,
                      std::span<const std::size_t> allowed) {
    Node& root = expand(state);
    if (!allowed.empty()) {
      std::erase_if(root.edges,
                    [&](const Edge& edge) { return std::ranges::count(allowed, edge.move) == 0; });
    }
    const std::uint64_t work = effort * (work_ + std::max(sample_.typical_plies, 20));
    bool is_cut_short = false;
    for (std::uint32_t walk = 0; work_ < work && !is_settled(root) && !is_cut_short; ++walk) {
      grow(root);
      is_cut_short = bytes_ > budget.memory || (walk % 8 == 0 && budget.expired());
    }
    const Edge& edge = pick(root);
    return {edge.move, worth(edge), !is_cut_short, proved_outcome(root).exists()};
  }

 private:
  static constexpr std::size_t rave_keys = 4096;
  /// Far below the longest distance that an Outcome holds.
  static constexpr std::size_t deepest = 10'000;

  struct Node;
  /// All its figures are points for the player who makes the move.
  struct Edge {
    Node* child = nullptr;
    /// The first visit is a guess, made before any search.
    float visits = 1;
    float mean = 0.5F;
    float rave_visits = 4;
    float rave_mean = 0.5F;
    float minimax = 0.5F;
    std::uint32_t move = 0;
    std::uint16_t key = 0;
    Outcome proved{};
    Turn turn = Turn::passes;
  };
  struct Node {
    State state;
    float visits = 1;
    std::vector<Edge> edges{};
  };
  struct Step {
    Node* node;
    Edge* edge;
    int seat;
  };

  static std::uint16_t key_of(const AnyMove& move) { return hash_of(move) % rave_keys; }

  /// Work is counted in plies of a playout, and not by the clock, so that a seed gives one result.
  Node& expand(const State& state) {
    // Without noise, a search that has no playouts would play the same game every time.
    constexpr float noise = 0.3F;
    game_.unchecked_successors(state, moves_);
    value_.judge(moves_, log_odds_);
    Node& node = nodes_.emplace_back(Node{state});
    node.edges.resize(moves_.size());
    for (std::uint32_t index = 0; index < moves_.size(); ++index) {
      const auto& [move, next, turn] = moves_[index];
      Edge& edge = node.edges[index];
      edge = {.move = index, .key = key_of(move), .turn = turn};
      if (const auto result = game_.result(next)) {
        prove(edge, Outcome::of(*result, 0));
        continue;
      }
      const float shift = noise * (static_cast<float>(random_.below(1024)) / 1024 - 0.5F);
      edge.minimax = points_of(log_odds_[index] + shift);
      if (!mix_.plays_out) edge.mean = edge.minimax;
    }
    work_ += 4 + moves_.size() / 3;
    bytes_ += sizeof(Node) + (moves_.size() + 1) * sizeof(Edge);
    return node;
  }

  static void prove(Edge& edge, Outcome next) {
    edge.proved = next.for_mover(edge.turn);
    edge.minimax = points_of(edge.proved.value());
  }

  /// None while the value is open. A win need not be the fastest.
  static Outcome proved_outcome(const Node& node) {
    Outcome best;
    bool is_open = false;
    for (const Edge& edge : node.edges) {
      best = std::max(best, edge.proved);
      is_open = is_open || !edge.proved.exists();
    }
    return best.is_win() || !is_open ? best : Outcome();
  }

  /// Whether the choice of a move is made.
  static bool is_settled(const Node& root) {
    const auto may_not_lose = [](const Edge& edge) { return !edge.proved.is_loss(); };
    return proved_outcome(root).exists() ||
           (root.visits > 1 && std::ranges::count_if(root.edges, may_not_lose) == 1);
  }

  float worth(const Edge& edge) const {
    if (edge.proved.exists()) return edge.minimax;
    float mean = edge.mean;
    if (mix_.plays_out) {
      const float rave = edge.rave_visits;
      mean += (edge.rave_mean - mean) * rave /
              (rave + edge.visits + rave * edge.visits / mix_.rave_visits);
    }
    return mean + (edge.minimax - mean) * mix_.minimax_weight;
  }

  /// For a node whose value is open.
  Edge& most_promising(Node& node) const {
    const float exploration = mix_.exploration * std::sqrt(std::log(node.visits));
    Edge* best = nullptr;
    float highest = 0;
    for (Edge& edge : node.edges) {
      if (edge.proved.is_loss()) continue;
      const float bound = worth(edge) + exploration / std::sqrt(edge.visits);
      if (best == nullptr || bound > highest) std::tie(best, highest) = std::pair(&edge, bound);
    }
    return *best;
  }

  /// Walks down to a new position, adds it to the tree, and backs up what it is worth.
  void grow(Node& root) {
    ++walk_;
    path_.clear();
    int seat = 0;
    for (Node* node = &root; node != nullptr;) {
      Edge& edge = most_promising(*node);
      path_.push_back({node, &edge, seat});
      if (edge.turn == Turn::passes) seat = 1 - seat;
      work_ += 1 + node->edges.size() / 32;
      node = edge.proved.exists() ? nullptr : edge.child;
    }
    Edge& last = *path_.back().edge;
    float points = last.minimax;
    if (!last.proved.exists() && path_.size() < deepest) {
      game_.unchecked_successors(path_.back().node->state, moves_);
      last.child = &expand(State(moves_[last.move].next));
      update_minimax(last);
      points = mix_.plays_out && !last.proved.exists()
                   ? backed_up(play_out(last.child->state, seat), last.turn)
                   : last.minimax;
    }
    back_up(points, path_.back().seat);
  }

  static void update_minimax(Edge& edge) {
    if (const Outcome outcome = proved_outcome(*edge.child); outcome.exists()) {
      prove(edge, outcome);
      return;
    }
    float best = 0;
    for (const Edge& reply : edge.child->edges) best = std::max(best, reply.minimax);
    edge.minimax = backed_up(best, edge.turn);
  }

  /// For the player to move, who has that seat.
  float play_out(State state, int seat) {
    int mover = seat;
    for (int ply = 0; ply < sample_.most_plies; ++ply, ++work_) {
      const std::optional<Successor> move = game_.random_successor(state, random_, true);
      if (!move) {
        const float points = points_of(game_.result(state).value());
        return mover == seat ? points : 1 - points;
      }
      played_in_[mover][key_of(move->move)] = walk_;
      if (move->turn == Turn::passes) mover = 1 - mover;
      state = move->next;
    }
    return 0.5F;
  }

  void back_up(float points, int of_seat) {
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
      const auto& [node, edge, seat] = *step;
      const float own = seat == of_seat ? points : 1 - points;
      ++node->visits;
      edge->mean += (own - edge->mean) / ++edge->visits;
      if (step != path_.rbegin()) update_minimax(*edge);
      if (!mix_.plays_out) continue;
      // RAVE: a move that its player made later in this game counts as if it were made here.
      played_in_[seat][edge->key] = walk_;
      for (Edge& other : node->edges) {
        if (played_in_[seat][other.key] == walk_)
          other.rave_mean += (own - other.rave_mean) / ++other.rave_visits;
      }
    }
  }

  /// One of the best moves at random, where moves that are nearly equal count as equal.
  const Edge& pick(const Node& root) {
    constexpr float nearly = 0.015F;
    const Outcome outcome = proved_outcome(root);
    const auto merit = [&](const Edge& edge) {
      return edge.proved.is_loss() ? -1 : worth(edge) - 0.2F / std::sqrt(edge.visits);
    };
    const float best = merit(*std::ranges::max_element(root.edges, {}, merit));
    std::vector<const Edge*> equals;
    for (const Edge& edge : root.edges) {
      if (outcome.exists() ? edge.proved == outcome : merit(edge) >= best - nearly)
        equals.push_back(&edge);
    }
    return *random_.pick(equals);
  }

  const AnyGame& game_;
  const RandomPlay& sample_;
  Mix mix_;
  LearnedValue value_;
  Random& random_;
  std::deque<Node> nodes_;
  std::uint64_t work_ = 0;
  std::uint64_t bytes_ = 0;
  std::vector<Step> path_;
  /// By seat and key, the latest walk in which that move was made.
  std::array<std::array<std::uint32_t, rave_keys>, 2> played_in_{};
  std::uint32_t walk_ = 0;
  std::vector<Successor> moves_;
  std::vector<float> log_odds_;
};

}  // namespace

StrongChoice StrongPlayer::choose(const State& state, int effort, Random& random,
                                  const Budget& budget,
                                  std::span<const std::size_t> allowed) const {
  return StrongSearch(*this, random).choose(state, effort, budget, allowed);
}

}  // namespace solve
