#include "solver/search/weak/packed_game.hpp"

#include "solver/search/weak/parallel_solver.hpp"

namespace solve::search {
namespace {

/// A position's variants are the mover's two aims, so that a search for a win also finds out
/// whether a failure is a draw or a loss.
template <std::size_t Words>
class PackedTree {
  using Aims = std::uint8_t;
  static constexpr Aims to_draw = 1;
  static constexpr Aims to_win = 2;

 public:
  using Key = WeakKey<Words, std::uint8_t, Aims>;
  using Result = WeakResult<Aims>;

  struct Node {
    std::array<std::uint64_t, Words> words;
    Aims aim;
    /// The aims that the game's own bounds settle.
    Aims reached;
    Aims missed;
    bool keeps_turn;
  };

  static constexpr WeakTuning tuning{.middle_height = 8,
                                     .early_height = 8,
                                     .look_ahead_height = 13,
                                     .far_look_ahead_height = 20,
                                     .late_width = 64,
                                     .early_width = 64,
                                     .weight_of_work = 1,
                                     .replay_capacity = 1 << 12,
                                     .thread_bytes = 16 << 20,
                                     .self_play = {.plies = 1,
                                                   .lambda = 0.7F,
                                                   .exploration = 0.3,
                                                   .learning_rate = 0.02F,
                                                   .replays = 2,
                                                   .work_of_a_move = 24,
                                                   .share = 2,
                                                   .expects_draw = false}};

  explicit PackedTree(std::unique_ptr<const PackedGame> game) : game_(std::move(game)) {}

  Node root(const State& state, bool needs_win) const {
    Node node{};
    node.aim = needs_win ? to_win : to_draw;
    set_bounds(node, game_->root(state, node.words.data()));
    return node;
  }
  bool needs_win(const Node& node) const { return node.aim == to_win; }
  bool keeps_turn(const Node& node) const { return node.keeps_turn; }

  std::optional<Result> static_result(const Node& node) const {
    if ((node.reached & node.aim) != 0) return Result{true, node.reached};
    if ((node.missed & node.aim) != 0) return Result{false, node.missed};
    return std::nullopt;
  }

  Key key(const Node& node) const {
    // Another process may send keys of the other kind, which the tag keeps apart.
    Key key{{}, needs_checks(), node.aim};
    game_->key(node.words.data(), key.words.data());
    return key;
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    struct Children final : PackedGame::Visitor {
      Children(Aims own_aim, std::size_t own_words, Visit& own_use)
          : aim(own_aim), words(own_words), use(own_use) {}

      bool visit(const std::uint64_t* next, Turn turn, Bounds bounds) override {
        Node child{};
        std::copy_n(next, Words <= 2 ? Words : words, child.words.begin());
        child.keeps_turn = turn == Turn::stays;
        child.aim = across_move(aim, child);
        set_bounds(child, bounds);
        return use(child);
      }

      Aims aim;
      std::size_t words;
      Visit& use;
    };
    Children children(node.aim, game_->words(), visit);
    game_->expand(node.words.data(), children);
  }

  Aims variants_before(const Node& /*node*/, const Node& child, Result result) const {
    return across_move(result.variants, child);
  }
  Result corrected(const Node& /*node*/, Result result) const { return result; }

  bool needs_checks() const { return game_->needs_checks(); }
  void check_key(const Node& node) const {
    if (needs_checks()) game_->check_symmetries(node.words.data());
  }

  Features<Words> features(const Node& node) const { return {node.words, needs_win(node) ? 1 : 0}; }

  int symmetry_count() const { return game_->symmetry_count(); }
  Node transform(Node node, int symmetry) const {
    if (symmetry != 0) game_->transform(node.words.data(), symmetry, node.words.data());
    return node;
  }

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
