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

/// Settings that suit one tree. None changes an answer.
struct WeakTuning {
  /// The hidden units of each network.
  int width;
  /// The moves of self-play for each node of the search.
  double self_play_share;
  /// Self-play then prepares for the questions of both sides.
  bool expects_draw;
};

template <class T>
concept WeakTree = requires(const T& tree, const State& state, const typename T::Node& node,
                            typename T::Result result, bool (*visit)(const typename T::Node&)) {
  { T::tuning } -> std::convertible_to<WeakTuning>;
  { tree.root(state, /*needs_win=*/true) } -> std::same_as<typename T::Node>;
  { tree.needs_win(node) } -> std::same_as<bool>;
  // Whether the player who moved into the node moves again.
  { tree.keeps_turn(node) } -> std::same_as<bool>;
  // What is proved without search. The rest is asked only of other nodes.
  { tree.static_result(node) } -> std::same_as<std::optional<typename T::Result>>;
  { tree.key(node) } -> std::same_as<typename T::Key>;
  // Calls visit(child) for some moves, among them a best one, and may stop once that returns true.
  tree.expand(node, visit);
  // The variants of a node from which the move to a child leads to the variants of its result.
  { tree.variants_before(node, /*child=*/node, result) } -> std::same_as<decltype(result.variants)>;
  // Corrects a result for the variants whose moves differ from the node's.
  { tree.corrected(node, result) } -> std::same_as<typename T::Result>;
  // These only feed the networks, and are as in network.hpp.
  tree.features(node).bits;
};

/// For a tree whose keys rest on symmetries that must be checked. Each node has two variants. The
/// search of the unchecked one takes the symmetries on trust, and only its moves are of use: they
/// guide the search of the checked one, so that checks are spent on the proof alone. Results from
/// other searches were not checked, so such a tree refuses them.
template <class T>
concept ChecksKeys = requires(const T& tree, const typename T::Node& node) {
  { tree.needs_checks() } -> std::same_as<bool>;
  { tree.is_checked(node) } -> std::same_as<bool>;
  { tree.with_checks(node, true) } -> std::same_as<typename T::Node>;
  // Throws unless the symmetries hold at the node.
  tree.check_key(node);
};

template <class T>
bool is_checked([[maybe_unused]] const T& tree, [[maybe_unused]] const typename T::Node& node) {
  if constexpr (ChecksKeys<T>) return tree.is_checked(node);
  return false;
}

template <class T>
typename T::Node unchecked([[maybe_unused]] const T& tree, const typename T::Node& node) {
  if constexpr (ChecksKeys<T>) return tree.with_checks(node, false);
  return node;
}

/// For a tree with its own search of small nodes, which need neither the table nor a network. Each
/// thread has a T::Endgame, which is made from the tree.
template <class T>
concept HasEndgame = requires(typename T::Endgame endgame, const typename T::Node& node) {
  { T::Endgame::suits(node) } -> std::same_as<bool>;
  { endgame.settle(node) } -> std::same_as<typename T::Result>;
  { endgame.nodes() } -> std::same_as<std::uint64_t>;
};

template <class T>
bool is_endgame([[maybe_unused]] const typename T::Node& node) {
  if constexpr (HasEndgame<T>) return T::Endgame::suits(node);
  return false;
}

template <class T>
struct EndgameOf {
  explicit EndgameOf(const T& /*tree*/) {}
  std::uint64_t nodes() const { return 0; }
};

template <HasEndgame T>
struct EndgameOf<T> : T::Endgame {
  explicit EndgameOf(const T& tree) : T::Endgame(tree) {}
};

/// Work is counted in an endgame's nodes. Any other node takes about so many times as long.
inline constexpr std::uint64_t work_of_a_node = 8;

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
