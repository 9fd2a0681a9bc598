// What the search walks. GameTree (hooks.hpp) makes one of any game. A game that wants every last
// cycle writes its own, with narrower words or with facts cached in its nodes.
#pragma once

#include <array>
#include <concepts>

#include "solver/model/state.hpp"
#include "solver/search/score.hpp"

namespace solve::search {

/// Moves that are alike share a label, under which the search remembers how well they did.
inline constexpr unsigned label_count = 4096;

/// How a move is ordered among its siblings: by priority, highest first, with the label's record
/// as a further term.
struct Rank {
  int priority = 0;
  unsigned label = 0;
};

/// What a tree asks of the engine.
struct Tuning {
  /// The most that a label's record adds to a priority or takes from it. 0 keeps no records.
  int history_weight = 0;
  /// Added to the priority of a move that the table shows to have held in an earlier search.
  int tried_bonus = 0;
  /// A proof of fewer nodes is not stored, where finding it again is cheaper than a larger table.
  unsigned least_stored_work = 1;
  /// Where play cannot loop: whether ever longer horizons find a value sooner than none at all.
  bool favours_deepening = false;
  /// Compiles the search a second time, for the processor's bit instructions.
  bool cpu_paths = false;
};

template <class T>
concept Tree = requires(const T& tree, const State& state, const typename T::Node& node,
                        bool (*visit)(const typename T::Node&, Rank)) {
  { T::tuning } -> std::convertible_to<Tuning>;
  { tree.can_loop() } -> std::same_as<bool>;
  { tree.root(state) } -> std::same_as<typename T::Node>;
  // Proved, and exact for a finished game.
  { tree.bounds(node) } -> std::same_as<Bounds>;
  // Nodes with equal keys have equal scores. Asked only where the bounds are not exact.
  { tree.key(node) } -> Packed;
  // Calls visit(child, rank) for some moves, among them a best one, and may stop once that returns
  // true. Asked only where the bounds are not exact.
  tree.expand(node, visit);
};

template <class Key>
struct Relaxed {
  Key key;
  int plies;
};

/// Gives a key without some stock, such as a reserve, that cannot run out for a while. The relaxed
/// key stands for a game in which it never does. For each n up to `plies`, a side can force a win
/// within n plies in that game exactly if it can in this one. A key may be its own relaxed key,
/// and then the two games have equal scores.
template <class T>
concept RelaxesKeys = requires(const T& tree, const typename T::Node& node) {
  { tree.relaxed(tree.key(node)) } -> std::same_as<Relaxed<decltype(tree.key(node))>>;
};

inline constexpr int feature_kinds = 2;

/// Facts about a node, one a bit. Nodes of different kinds may be judged in opposite ways.
template <std::size_t Words>
struct Features {
  std::array<std::uint64_t, Words> bits;
  int kind;
};

/// Has the search learn its move order (guide.hpp), at the nodes where that is worth its cost.
template <class T>
concept HasFeatures = requires(const T& tree, const typename T::Node& node, Score target) {
  { tree.is_guided(node) } -> std::same_as<bool>;
  tree.features(node, target).bits;
};

/// No game lasts more plies than this from the node.
template <class T>
concept LimitsLength = requires(const T& tree, const typename T::Node& node) {
  { tree.longest(node) } -> std::same_as<int>;
};

}  // namespace solve::search
