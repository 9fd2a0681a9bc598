// Monte Carlo tree search with three additions: RAVE (Gelly and Silver, 2011), proved wins and
// losses (Winands, Björnsson and Saito, 2008), and the minimax of a learned value beside the mean
// (Lanctot, Winands, Pepels and Sturtevant, 2014).
#include <algorithm>
#include <deque>

#include <boost/unordered/unordered_flat_map.hpp>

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
  /// RAVE means start at a half, as if from so many playouts. Few playouts then cannot outweigh the
  /// network by luck.
  float rave_prior;
};

/// By Evaluation.
constexpr std::array<Mix, 3> mixes = {
    {{false, 0.5F, 0.25F, 0, 0}, {true, 0.5F, 0.07F, 100, 12}, {true, 0.05F, 0.03F, 1000, 4}}};

class StrongSearch {
 public:
  StrongSearch(const StrongPlayer& player, Random& random)
      : game_(player.game),
        sample_(*player.sample),
        mix_(mixes[static_cast<int>(player.evaluation)]),
        value_(game_, sample_, (*player.networks)[player.network]),
        random_(random) {}

  StrongChoice choose(const State& state, int effort, const Budget& budget,
                      std::span<const std::size_t> allowed) {
    Node& root = expand(state);
    if (!allowed.empty()) {
      std::erase_if(root.edges,
                    [&](const Edge& edge) { return std::ranges::count(allowed, edge.move) == 0; });
    }
    // With dice, games are long and a search sees little way, so it is not given more for them.
    constexpr int in_place_of_a_long_playout = 100;
    const int playout = game_.with_chance() != nullptr ? 0
                        : sample_.wanders()            ? in_place_of_a_long_playout
                                                       : sample_.typical_plies;
    const std::uint64_t work = effort * (work_ + std::max(playout, 20));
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
  /// All its figures are points for the player who makes the move, or who throws.
  struct Edge {
    Node* child = nullptr;
    /// The first visit is a guess, made before any search.
    float visits = 1;
    float mean = 0.5F;
    float rave_visits = 0;
    float rave_mean = 0.5F;
    float minimax = 0.5F;
    /// The probability of an outcome, and 0 for a player's move.
    float chance = 0;
    std::uint32_t move = 0;
    std::uint16_t key = 0;
    Outcome proved{};
    Turn turn = Turn::passes;
  };
  struct Node {
    bool is_throw() const { return edges.front().chance > 0; }

    State next(const Edge& edge) const {
      State after = state;
      std::copy_n(&next_words[edge.move * changing_words], changing_words, after.words.begin());
      return after;
    }

    State state;
    float visits = 1;
    /// None while the value is open. A win need not be the fastest.
    Outcome proved{};
    std::uint16_t depth = 0;
    /// The successors differ from the state only in so many of its first words, which are kept.
    std::uint16_t changing_words = 1;
    std::vector<std::uint64_t> next_words{};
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
    // Without noise, a search that has no playouts would play one game every time, but for dice.
    const float noise = game_.with_chance() != nullptr ? 0 : 0.3F;
    value_.judge(game_.moves(state, moves_), judged_);
    Node& node = nodes_.emplace_back(Node{state});
    node.edges.resize(moves_.size());
    float total_weight = 0;
    for (const Successor& move : moves_) total_weight += game_.weight(move);
    for (std::uint32_t index = 0; index < moves_.size(); ++index) {
      const Successor& move = moves_[index];
      const auto [points, is_final] = judged_[index];
      Edge& edge = node.edges[index];
      edge = {.rave_visits = mix_.rave_prior,
              .move = index,
              .key = key_of(move.move),
              .turn = move.turn};
      if (total_weight > 0) edge.chance = game_.weight(move) / total_weight;
      if (is_final) {
        prove(edge, Outcome::of(*game_.result(move.next), 0));
        continue;
      }
      edge.minimax = with_noise(points, noise, random_);
      if (!mix_.plays_out) edge.mean = edge.minimax;
    }
    keep_successors(node);
    work_ += 3 + moves_.size() / 2;
    // The nodes' table, and the heap's own records, take about as much as a second node.
    bytes_ += 2 * sizeof(Node) + moves_.size() * sizeof(Edge) + 8 * node.next_words.size();
    return node;
  }

  void keep_successors(Node& node) const {
    State changed;
    for (const Successor& move : moves_) {
      for (std::size_t word = 0; word < changed.words.size(); ++word)
        changed.words[word] |= move.next.words[word] ^ node.state.words[word];
    }
    for (std::size_t word = 1; word < changed.words.size(); ++word) {
      if (changed.words[word] != 0) node.changing_words = word + 1;
    }
    node.next_words.resize(moves_.size() * node.changing_words);
    auto kept = node.next_words.begin();
    for (const Successor& move : moves_) {
      for (int word = 0; word < node.changing_words; ++word) *kept++ = move.next.words[word];
    }
  }

  /// Lines of one length that reach one state share its node. Since lines of other lengths do not,
  /// no walk can go round in a circle.
  Node& node_at(const State& state, std::size_t depth) {
    Node*& known = nodes_by_hash_[hash_of(state) + depth];
    if (known != nullptr && known->depth == depth && known->state == state) return *known;
    known = &expand(state);
    known->depth = depth;
    return *known;
  }

  static void prove(Edge& edge, Outcome next) {
    edge.proved = next.for_mover(edge.turn);
    edge.mean = edge.minimax = points_of(edge.proved.value());
  }

  static Outcome proved_outcome(const Node& node) {
    if (node.is_throw()) {
      const auto [worst, best] = std::ranges::minmax(node.edges, {}, &Edge::proved);
      const bool is_sure = worst.proved.exists() && worst.proved.value() == best.proved.value();
      return is_sure ? worst.proved : Outcome();
    }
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
    // Each outcome gets its share of the visits, which is steadier than throwing for them.
    if (node.is_throw()) {
      return *std::ranges::min_element(node.edges, {},
                                       [](const Edge& edge) { return edge.visits / edge.chance; });
    }
    const float log_visits = 0.7F * search::rough_log2(node.visits);
    const float exploration = mix_.exploration * std::sqrt(log_visits);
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
      work_ += 1 + node->edges.size() / 16;
      // Another line may have proved the child.
      if (edge.child != nullptr && edge.child->proved.exists()) prove(edge, edge.child->proved);
      node = edge.proved.exists() ? nullptr : edge.child;
    }
    Edge& last = *path_.back().edge;
    float points = last.minimax;
    if (!last.proved.exists() && path_.size() < deepest) {
      last.child = &node_at(path_.back().node->next(last), path_.size());
      update_minimax(last);
      points = mix_.plays_out && !last.proved.exists()
                   ? backed_up(play_out(last.child->state, seat), last.turn)
                   : last.minimax;
    }
    back_up(points, path_.back().seat);
  }

  static void update_minimax(Edge& edge) {
    edge.child->proved = proved_outcome(*edge.child);
    if (edge.child->proved.exists()) {
      prove(edge, edge.child->proved);
      return;
    }
    float best = 0;
    for (const Edge& reply : edge.child->edges)
      best = reply.chance > 0 ? best + reply.chance * reply.minimax : std::max(best, reply.minimax);
    edge.minimax = backed_up(best, edge.turn);
  }

  /// For the player to move, who has that seat.
  float play_out(State state, int seat) {
    int mover = seat;
    for (int ply = 0; ply < sample_.most_plies; ++ply, ++work_) {
      const std::optional<Successor> move = game_.random_move(state, random_, true);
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
      if (node->is_throw()) {
        // The mean of all outcomes goes on up, so that the luck of this one does not.
        float mean = 0;
        for (const Edge& outcome : node->edges) mean += outcome.chance * outcome.mean;
        std::tie(points, of_seat) = std::pair(mean, seat);
      }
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
  /// Dice need no such help to make games differ.
  const Edge& pick(const Node& root) {
    const float nearly = game_.with_chance() != nullptr ? 0 : 0.015F;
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

  PlayedGame game_;
  const RandomPlay& sample_;
  Mix mix_;
  LearnedValue value_;
  Random& random_;
  std::deque<Node> nodes_;
  boost::unordered_flat_map<std::uint64_t, Node*> nodes_by_hash_;
  std::uint64_t work_ = 0;
  std::uint64_t bytes_ = 0;
  std::vector<Step> path_;
  /// By seat and key, the latest walk in which that move was made.
  std::array<std::array<std::uint32_t, rave_keys>, 2> played_in_{};
  std::uint32_t walk_ = 0;
  std::vector<Successor> moves_;
  std::vector<JudgedMove> judged_;
};

}  // namespace

StrongChoice StrongPlayer::choose(const State& state, int effort, Random& random,
                                  const Budget& budget,
                                  std::span<const std::size_t> allowed) const {
  return StrongSearch(*this, random).choose(state, std::max(effort / haste, 1), budget, allowed);
}

double StrongPlayer::luck_in(const State& root, std::span<const std::uint32_t> moves) const {
  LearnedValue value(game, *sample, (*networks)[network]);
  std::vector<Successor> successors;
  std::vector<JudgedMove> judged;
  double luck = 0;
  int sign = 1;
  State state = root;
  for (const std::uint32_t move : moves) {
    if (is_throw(game, game.moves(state, successors))) {
      value.judge(successors, judged);
      luck += sign * (judged[move].points - points_of(game, successors, judged));
    }
    if (successors[move].turn == Turn::passes) sign = -sign;
    state = successors[move].next;
  }
  return luck;
}

StrongPlayer StrongPlayer::with_network(int number) const {
  StrongPlayer player = *this;
  player.network = number % networks->size();
  return player;
}

}  // namespace solve
