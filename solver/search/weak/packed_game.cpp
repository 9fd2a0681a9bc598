#include "solver/search/weak/packed_game.hpp"

#include "solver/search/weak/parallel_solver.hpp"

namespace solve::search {
namespace {

/// A position's variants are the mover's two aims, so that a search for a win also finds out
/// whether a failure is a draw or a loss. Two more bits stand for the same aims, checked.
template <std::size_t Words>
class PackedTree {
  using Aims = std::uint8_t;
  static constexpr Aims to_draw = 0b0101;
  static constexpr Aims to_win = 0b1010;
  static constexpr Aims on_trust = 0b0011;

 public:
  using Key = WeakKey<Words, std::uint8_t, Aims>;
  using Result = WeakResult<Aims>;

  struct Node {
    std::array<std::uint64_t, Words> words;
    std::array<std::uint64_t, Words> key;
    /// One bit.
    Aims aim;
    /// The aims that the game's own bounds settle.
    Aims reached;
    Aims missed;
    bool keeps_turn;
  };

  static constexpr WeakTuning tuning{.width = 128, .self_play_share = 0.2, .expects_draw = false};

  explicit PackedTree(std::unique_ptr<const PackedGame> game)
      : game_(std::move(game)), words_(game_->words()) {}

  Node root(const State& state, bool needs_win) const {
    Node node{};
    node.aim = (needs_win ? to_win : to_draw) & on_trust;
    set_bounds(node, game_->root(state, node.words.data()));
    game_->key(node.words.data(), node.key.data());
    needs_checks_ = game_->needs_checks();
    return node;
  }
  bool needs_win(const Node& node) const { return (node.aim & to_win) != 0; }
  bool keeps_turn(const Node& node) const { return node.keeps_turn; }

  std::optional<Result> static_result(const Node& node) const {
    if ((node.reached & node.aim) != 0) return Result{true, node.reached};
    if ((node.missed & node.aim) != 0) return Result{false, node.missed};
    return std::nullopt;
  }

  /// Another process may send keys of the other kind, which the tag keeps apart.
  Key key(const Node& node) const { return {node.key, needs_checks_, node.aim}; }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    thread_local std::pair<PackedGame::Children, std::vector<Node>> lists;
    auto& [children, nodes] = lists;
    game_->expand(node.words.data(), children);
    if (nodes.size() < children.size) nodes.resize(children.size);
    const std::span<Node> used(nodes.data(), children.size);
    const std::size_t words = Words <= 2 ? Words : words_;
    // A node that is copied as soon as its small fields are written stalls the processor.
    for (std::size_t index = 0; index < used.size(); ++index) {
      const std::uint64_t* next = &children.words[2 * words * index];
      Node& child = used[index];
      for (std::size_t word = 0; word < Words; ++word) {
        child.words[word] = word < words ? next[word] : 0;
        child.key[word] = word < words ? next[words + word] : 0;
      }
      child.keeps_turn = children.items[index].turn == Turn::stays;
      child.aim = across_move(node.aim, child);
      set_bounds(child, children.items[index].bounds);
    }
    for (const Node& child : used) {
      if (visit(child)) return;
    }
  }

  Aims variants_before(const Node& /*node*/, const Node& child, Result result) const {
    return across_move(result.variants, child);
  }
  /// A node that was not checked itself can pass on no checked result.
  Result corrected(const Node& node, Result result) const {
    if (!is_checked(node)) result.variants &= on_trust;
    return result;
  }

  bool needs_checks() const { return needs_checks_; }
  bool is_checked(const Node& node) const { return node.aim > on_trust; }
  Node with_checks(Node node, bool checks) const {
    node.aim = (needs_win(node) ? to_win : to_draw) & (checks ? ~on_trust : on_trust);
    return node;
  }
  void check_key(const Node& node) const { game_->check_symmetries(node.words.data()); }

  Features<Words, 1> features(const Node& node) const { return {node.words, 0}; }

 private:
  /// One side's aim to win is the other's aim to draw.
  static Aims across_move(Aims aims, const Node& child) {
    return child.keeps_turn ? aims : (aims & to_draw) << 1 | (aims & to_win) >> 1;
  }

  static void set_bounds(Node& node, Bounds bounds) {
    node.reached = (bounds.lower >= drawn ? to_draw : 0) | (bounds.lower > drawn ? to_win : 0);
    node.missed = (bounds.upper < drawn ? to_draw : 0) | (bounds.upper <= drawn ? to_win : 0);
  }

  std::unique_ptr<const PackedGame> game_;
  std::size_t words_;
  /// The game decides at the first root.
  mutable bool needs_checks_ = false;
};

}  // namespace

std::unique_ptr<WeakSolver> make_packed_solver(std::unique_ptr<const PackedGame> game,
                                               std::uint64_t memory) {
  const std::size_t words = game->words();
  if (words == 1) return make_weak_solver(PackedTree<1>(std::move(game)), memory);
  if (words == 2) return make_weak_solver(PackedTree<2>(std::move(game)), memory);
  if (words <= 4) return make_weak_solver(PackedTree<4>(std::move(game)), memory);
  return make_weak_solver(PackedTree<PackedGame::most_words>(std::move(game)), memory);
}

}  // namespace solve::search
