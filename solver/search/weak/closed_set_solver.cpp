// The weak solver for games in which play can loop. A side cannot lose if it has a closed set: a
// set of positions, none of them lost, in which it can stay whatever the opponent does.
//
// The solver takes every position to be safe until that is refuted, as in the local fixed-point
// algorithm of Liu and Smolka (1998). It follows one move of ours from each position, and all of
// the opponent's. A loss travels back along the moves, and makes us choose again. When no position
// is left to expand, those that can still be reached form a closed set.
#include <deque>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/search/weak/packed_game.hpp"

namespace solve::search {
namespace {

class ClosedSetSolver final : public WeakSolver {
 public:
  ClosedSetSolver(std::unique_ptr<const PackedGame> game, std::uint64_t memory)
      : game_(std::move(game)), words_(game_->words()), memory_(memory) {}

  std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) override {
    Spot spot{.our_turn = our_turn};
    spot.bounds = game_->root(state, spot.words.data());
    game_->key(spot.words.data(), spot.key.data());
    if (const auto known = static_result(spot)) return known;
    if (budget.expired()) {
      const Node* node = find(spot);
      if (node == nullptr || node->status == Status::open) return std::nullopt;
      return node->status == Status::safe;
    }
    const Index root = add(spot);
    // An exception leaves root_ empty, so that the next call starts a new sweep.
    if (std::exchange(root_, none) != root) start_sweep(root);
    for (std::uint64_t step = 1; nodes_[root].status == Status::open; ++step) {
      if (step % 64 == 0 && (budget.expired() || has_given_up())) {
        root_ = root;
        return std::nullopt;
      }
      if (step % 8192 == 0) budget.report("looking for a way to hold out for ever", nodes(), 0);
      // A sweep drops the positions that no longer matter. It waits until it is worth its cost.
      if (next_ == sweep_.size() ? has_chosen_again_
                                 : has_chosen_again_ && 2 * expansions_ > next_) {
        start_sweep(root);
      } else if (next_ == sweep_.size()) {
        for (const Index index : sweep_) nodes_[index].status = Status::safe;
      } else {
        visit(sweep_[next_++]);
      }
    }
    return nodes_[root].status == Status::safe;
  }

  bool has_given_up() const override {
    // The list of words and the index grow by doubling, with both sizes alive for a moment.
    const std::uint64_t node_bytes = sizeof(Node) + 3 * (16 * words_ + 3 * sizeof(Index));
    return nodes_.size() * node_bytes + edges_.size() * sizeof(Edge) > memory_ / 8 * 7 ||
           edges_.size() > none / 2;
  }

  std::uint64_t nodes() const override { return nodes_.size(); }

 private:
  using Word = PackedGame::Word;
  using Index = std::uint32_t;
  static constexpr Index none = ~Index{0};

  /// A position that may not be stored.
  struct Spot {
    std::array<Word, PackedGame::most_words> words{};
    std::array<Word, PackedGame::most_words> key{};
    bool our_turn = false;
    Bounds bounds{};
  };

  enum class Status : std::uint8_t { open, safe, lost };

  struct Node {
    /// Its moves are edges_[first_move..end_of_moves): our chosen one, or all of the opponent's.
    Index first_move = none;
    Index end_of_moves = none;
    /// The last of the edges that lead here.
    Index last_parent = none;
    /// The last sweep that reached it.
    std::uint32_t sweep = 0;
    bool our_turn = false;
    Status status = Status::open;
  };

  struct Edge {
    Index parent;
    Index child;
    /// The previous edge with the same child.
    Index previous;
  };

  /// Hashes and compares nodes and spots by their keys.
  struct ByKey {
    using is_transparent = void;

    std::size_t operator()(const auto& one) const {
      return hash_words({solver->key_of(one), solver->words_}) + (solver->is_ours(one) ? 1 : 0);
    }
    bool operator()(const auto& a, const auto& b) const {
      return std::equal(solver->key_of(a), solver->key_of(a) + solver->words_, solver->key_of(b)) &&
             solver->is_ours(a) == solver->is_ours(b);
    }

    const ClosedSetSolver* solver;
  };

  bool is_ours(Index index) const { return nodes_[index].our_turn; }
  static bool is_ours(const Spot& spot) { return spot.our_turn; }
  static const Word* key_of(const Spot& spot) { return spot.key.data(); }
  const Word* key_of(Index index) const { return &positions_[2 * words_ * index + words_]; }

  Spot spot_of(Index index) const {
    Spot spot{.our_turn = nodes_[index].our_turn};
    std::copy_n(&positions_[2 * words_ * index], words_, spot.words.begin());
    return spot;
  }

  /// Whether we hold, if the game's own bounds tell.
  static std::optional<bool> static_result(const Spot& spot) {
    const Bounds ours =
        spot.our_turn ? spot.bounds : Bounds{-spot.bounds.upper, -spot.bounds.lower};
    return ours.settle(drawn) ? std::optional(ours.lower >= drawn) : std::nullopt;
  }

  const Node* find(const Spot& spot) const {
    const auto found = index_.find(spot);
    return found == index_.end() ? nullptr : &nodes_[*found];
  }

  Index add(const Spot& spot) {
    if (const auto found = index_.find(spot); found != index_.end()) return *found;
    positions_.insert(positions_.end(), spot.words.begin(), spot.words.begin() + words_);
    positions_.insert(positions_.end(), spot.key.begin(), spot.key.begin() + words_);
    nodes_.push_back({.our_turn = spot.our_turn});
    return *index_.insert(static_cast<Index>(nodes_.size() - 1)).first;
  }

  /// Lists the moves that the game's bounds leave open. Returns true, and stops, if one of the
  /// others gives the player to move what they want.
  bool list_moves(const Spot& from, std::vector<Spot>& moves) {
    moves.clear();
    game_->expand(from.words.data(), children_);
    for (std::size_t index = 0; index < children_.size; ++index) {
      const auto [turn, bounds] = children_.items[index];
      const Word* child = &children_.words[2 * words_ * index];
      Spot spot{.our_turn = from.our_turn == (turn == Turn::stays), .bounds = bounds};
      std::copy_n(child, words_, spot.words.begin());
      std::copy_n(child + words_, words_, spot.key.begin());
      const std::optional<bool> holds = static_result(spot);
      if (holds) game_->check_symmetries(child);
      if (!holds) moves.push_back(spot);
      if (holds == from.our_turn) return true;
    }
    return false;
  }

  /// A sweep goes breadth first through all that our present choices can lead to, so that short
  /// refutations are found first.
  void start_sweep(Index root) {
    ++sweep_count_;
    sweep_.clear();
    next_ = expansions_ = 0;
    has_chosen_again_ = false;
    reach(root);
  }

  void reach(Index index) {
    Node& node = nodes_[index];
    if (node.status != Status::open || node.sweep == sweep_count_) return;
    node.sweep = sweep_count_;
    sweep_.push_back(index);
  }

  /// False if it was never expanded, or if an exception stopped a loss from reaching it.
  bool has_open_moves(const Node& node) const {
    for (Index edge = node.first_move; edge < node.end_of_moves; ++edge) {
      if (nodes_[edges_[edge].child].status == Status::lost) return false;
    }
    return node.first_move != none;
  }

  void visit(Index index) {
    const Node& node = nodes_[index];
    if (node.status == Status::open && !has_open_moves(node)) {
      ++expansions_;
      game_->check_symmetries(spot_of(index).words.data());
      if (!(node.our_turn ? choose_move(index) : follow_replies(index))) lose(index);
    }
    if (node.status != Status::open) return;
    for (Index edge = node.first_move; edge < node.end_of_moves; ++edge) reach(edges_[edge].child);
  }

  void set_moves(Index parent, std::span<const Spot> moves) {
    const auto first = static_cast<Index>(edges_.size());
    for (const Spot& move : moves) {
      const Index child = add(move);
      edges_.push_back({parent, child, nodes_[child].last_parent});
      nodes_[child].last_parent = static_cast<Index>(edges_.size() - 1);
    }
    nodes_[parent].first_move = first;
    nodes_[parent].end_of_moves = static_cast<Index>(edges_.size());
  }

  /// These two return false if we lose at the node.
  bool follow_replies(Index index) {
    if (!new_replies(spot_of(index))) return false;
    set_moves(index, replies_);
    return true;
  }

  /// Takes the move that adds the fewest positions.
  bool choose_move(Index index) {
    if (list_moves(spot_of(index), moves_)) {
      set_moves(index, {});
      return true;
    }
    const Spot* best = nullptr;
    for (const Spot& move : moves_) {
      const Node* node = find(move);
      if (node == nullptr || !is_in_set(*node)) continue;
      if (best == nullptr || node->status == Status::safe) best = &move;
    }
    if (best == nullptr) {
      std::size_t least = SIZE_MAX;
      for (const Spot& move : moves_) {
        const Node* node = find(move);
        if (node != nullptr && node->status == Status::lost) continue;
        const std::optional<std::size_t> count = move.our_turn ? 1 : new_replies(move);
        // The node's loss may rest on this move.
        if (!count) game_->check_symmetries(move.words.data());
        if (count.value_or(SIZE_MAX) >= least) continue;
        least = *count;
        best = &move;
        if (least == 0) break;
      }
    }
    if (best != nullptr) set_moves(index, {best, 1});
    return best != nullptr;
  }

  bool is_in_set(const Node& node) const {
    return node.status == Status::safe || (node.status == Status::open && node.sweep != 0);
  }

  /// Lists the opponent's moves in replies_, and counts those that leave the set. Nothing if one of
  /// them is known to win.
  std::optional<std::size_t> new_replies(const Spot& from) {
    if (list_moves(from, replies_)) return std::nullopt;
    std::size_t count = 0;
    for (const Spot& reply : replies_) {
      const Node* node = find(reply);
      if (node != nullptr && node->status == Status::lost) return std::nullopt;
      if (node == nullptr || !is_in_set(*node)) ++count;
    }
    return count;
  }

  void lose(Index first) {
    has_chosen_again_ = true;
    nodes_[first].status = Status::lost;
    for (std::vector<Index> lost = {first}; !lost.empty();) {
      Index edge = nodes_[lost.back()].last_parent;
      for (lost.pop_back(); edge != none; edge = edges_[edge].previous) {
        const Index index = edges_[edge].parent;
        Node& parent = nodes_[index];
        if (parent.status == Status::lost) continue;
        if (parent.our_turn && choose_move(index)) {
          if (parent.sweep == sweep_count_ && parent.first_move != parent.end_of_moves) {
            reach(edges_[parent.first_move].child);
          }
        } else {
          parent.status = Status::lost;
          lost.push_back(index);
        }
      }
    }
  }

  std::unique_ptr<const PackedGame> game_;
  std::size_t words_;
  std::uint64_t memory_;
  /// For each node, its position and then its key.
  std::vector<Word> positions_;
  std::deque<Node> nodes_;
  std::deque<Edge> edges_;
  boost::unordered_flat_set<Index, ByKey, ByKey> index_{0, ByKey{this}, ByKey{this}};
  /// Of the question that is not answered yet.
  Index root_ = none;
  /// The nodes that the sweep has reached. It has visited those before next_.
  std::vector<Index> sweep_;
  std::size_t next_ = 0;
  std::size_t expansions_ = 0;
  std::uint32_t sweep_count_ = 0;
  /// Whether a node has been lost during this sweep.
  bool has_chosen_again_ = false;
  PackedGame::Children children_;
  std::vector<Spot> moves_;
  std::vector<Spot> replies_;
};

}  // namespace

std::unique_ptr<WeakSolver> make_closed_set_solver(std::unique_ptr<const PackedGame> game,
                                                   std::uint64_t memory) {
  return std::make_unique<ClosedSetSolver>(std::move(game), memory);
}

}  // namespace solve::search
