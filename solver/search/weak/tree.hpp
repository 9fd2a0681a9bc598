// The game tree as the weak solver sees it. At each node the player to move has an aim, which is to
// win or else to avoid losing, and the opponent has the opposite aim.
//
// Nodes that share a key are variants of it: one board with either aim, say, or with different
// reserves. A proof for one variant often holds for others, so each result lists those it covers.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>

#include "solver/model/state.hpp"

namespace solve::search {

/// Variants is an unsigned integer with a bit for each variant.
template <class Variants>
struct WeakResult {
  /// Whether the player to move reaches their aim.
  bool succeeds;
  Variants variants;
};

template <std::size_t Words, class Tag, class Variants>
struct WeakKey {
  /// Marks a variant that has no bit of its own. The other bits then hold a number that names it.
  static constexpr Variants numbered = Variants{1} << (8 * sizeof(Variants) - 1);

  friend bool operator==(const WeakKey&, const WeakKey&) = default;

  std::array<std::uint64_t, Words> words;
  /// More bits of the key. The highest five must be zero.
  Tag tag;
  Variants variant;
};

/// Settings that suit one tree. None changes an answer. A node's height is roughly the base-2
/// logarithm of the size of its search, and work is counted at 8 for each node.
struct WeakTuning {
  /// From these heights, a node's moves are ordered by the middle network, or the early one.
  int middle_height;
  int early_height;
  /// From these heights, the best few moves are judged again one turn ahead, or two.
  int look_ahead_height;
  int far_look_ahead_height;
  /// The hidden units of two of the networks.
  int late_width;
  int early_width;
  /// How much a move's expected work counts against its odds.
  float weight_of_work;
  /// The examples of each height that are kept for replay.
  std::size_t replay_capacity;
  /// What a thread may take beside the table.
  std::uint64_t thread_bytes;

  struct SelfPlay {
    /// It trains on what the network guesses this many plies ahead.
    int plies;
    /// The weight of the rest of the game in that guess, as in TD(lambda).
    float lambda;
    /// How often the side that is expected to fail plays a random move.
    double exploration;
    float learning_rate;
    /// The older examples that it trains on with each new one.
    int replays;
    std::uint64_t work_of_a_move;
    /// The most work that it gets for each unit of the search's.
    double share;
    /// It then prepares for the questions of both sides.
    bool expects_draw;
  } self_play;
};

template <class T>
concept WeakTree = requires(const T& tree, const State& state, const typename T::Node& node,
                            typename T::Result result, bool (*visit)(const typename T::Node&)) {
  { T::tuning } -> std::convertible_to<WeakTuning>;
  { tree.root(state, /*needs_win=*/true) } -> std::same_as<typename T::Node>;
  { tree.needs_win(node) } -> std::same_as<bool>;
  // Whether the player who moved into the node moves again.
  { tree.keeps_turn(node) } -> std::same_as<bool>;
  // What is proved without search, as for every finished game. The rest is asked only of others.
  { tree.static_result(node) } -> std::same_as<std::optional<typename T::Result>>;
  { tree.key(node) } -> std::same_as<typename T::Key>;
  // Calls visit(child) for some moves, among them a best one, and may stop once that returns true.
  tree.expand(node, visit);
  // The variants of a node from which the move to a child leads to the variants of its result.
  { tree.variants_before(node, /*child=*/node, result) } -> std::same_as<decltype(result.variants)>;
  // Corrects a result for the variants whose moves differ from the node's.
  { tree.corrected(node, result) } -> std::same_as<typename T::Result>;
  // These three only train and feed the networks. Features are as in network.hpp.
  tree.features(node).bits;
  { tree.symmetry_count() } -> std::same_as<int>;
  { tree.transform(node, 0) } -> std::same_as<typename T::Node>;
};

/// For a tree that knows each node's height, and the factor by which work grows with it. Otherwise
/// the early network guesses the height.
template <class T>
concept KnowsHeight = requires(const T& tree, const typename T::Node& node) {
  { tree.height(node) } -> std::same_as<int>;
  { T::growth_with_height } -> std::convertible_to<double>;
};

/// For a tree whose keys rest on symmetries that must be checked. The hook throws unless they hold
/// at the node. It is called for every node of a proof, before any result that depends on it is
/// stored. Results from other searches were not checked, so such a tree may refuse them.
template <class T>
concept ChecksKeys = requires(const T& tree, const typename T::Node& node) {
  tree.check_key(node);
  { tree.needs_checks() } -> std::same_as<bool>;
};

/// For a tree with its own search of small nodes, which need neither the table nor a network. Each
/// thread has a T::Endgame, which is made from the tree.
template <class T>
concept HasEndgame = requires(typename T::Endgame endgame, const typename T::Node& node) {
  { T::Endgame::suits(node) } -> std::same_as<bool>;
  { endgame.settle(node) } -> std::same_as<typename T::Result>;
  { endgame.nodes() } -> std::same_as<std::uint64_t>;
};

/// Adds up the results of a node's moves.
template <class T>
class MoveTally {
  using Node = typename T::Node;
  using Result = typename T::Result;
  using Variants = decltype(Result::variants);

 public:
  MoveTally(const T& tree, const Node& node) : tree_(tree), node_(node) {}

  /// True once a move succeeds, after which no more may be added.
  bool add(const Node& child, Result result) {
    const Variants variants = tree_.variants_before(node_, child, result);
    succeeds_ = result.succeeds == tree_.keeps_turn(child);
    variants_ = succeeds_ ? variants : variants_ & variants;
    return succeeds_;
  }
  bool succeeds() const { return succeeds_; }
  /// Once a move has succeeded or all have failed.
  Result result() const { return tree_.corrected(node_, {succeeds_, variants_}); }

 private:
  const T& tree_;
  const Node& node_;
  bool succeeds_ = false;
  Variants variants_ = ~Variants{0};
};

}  // namespace solve::search
