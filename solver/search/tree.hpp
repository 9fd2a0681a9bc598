// The game tree as the search sees it. GameTree (hooks.hpp) adapts any game. For more speed a game
// can write its own tree, with narrower words or with facts cached in its nodes.
#pragma once

#include <array>
#include <concepts>

#include "solver/model/score.hpp"
#include "solver/model/state.hpp"

namespace solve::search {

/// Similar moves share a label, which is their index in the history heuristic (history.hpp).
inline constexpr unsigned label_count = 4096;

/// Siblings are tried by priority, highest first, after the label's history has been added to it.
struct Ordering {
  int priority = 0;
  unsigned label = 0;
};

/// Settings of the search that suit one game. None changes an answer.
struct Tuning {
  /// The most that a label's history adds to a priority or takes from it. 0 keeps no history.
  int history_weight = 0;
  /// Added to the priority of a move that the table shows to have been good in an earlier search.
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
                        bool (*visit)(const typename T::Node&, Ordering)) {
  { T::tuning } -> std::convertible_to<Tuning>;
  { tree.can_loop() } -> std::same_as<bool>;
  { tree.root(state) } -> std::same_as<typename T::Node>;
  // Proved, and exact for a finished game.
  { tree.bounds(node) } -> std::same_as<Bounds>;
  // Nodes with equal keys have equal scores. Asked only where the bounds are not exact.
  { tree.key(node) } -> Packed;
  // Calls visit(child, ordering) for some moves, among them a best one, and may stop once that
  // returns true. Asked only where the bounds are not exact.
  tree.expand(node, visit);
};

/// For games with extra turns: whether the player who moved into a node moves again there.
template <class T>
concept TracksTurns = requires(const T& tree, const typename T::Node& node) {
  { tree.turn_into(node) } -> std::same_as<Turn>;
};

/// For a tree whose can_loop() only means that nobody has said otherwise. A search with no horizon
/// proves the same in any game if it ends, so it is tried until a line grows suspiciously long.
template <class T>
concept FindsLoops = requires {
  requires T::finds_loops;
};

template <class Key>
struct Relaxed {
  Key key;
  int plies;
};

/// Gives a key without some supply, such as a reserve, that cannot run out for a while. The relaxed
/// key stands for a game in which it never does. For each n up to `plies`, a side can force a win
/// within n plies in that game exactly if it can in this one. A key may be its own relaxed key,
/// and then the two games have equal scores.
template <class T>
concept RelaxesKeys = requires(const T& tree, const typename T::Node& node) {
  { tree.relaxed(tree.key(node)) } -> std::same_as<Relaxed<decltype(tree.key(node))>>;
};

/// Facts about a node, one a bit. Nodes of different kinds may be judged in opposite ways.
template <std::size_t Words, int Kinds = 2>
struct Features {
  static constexpr int kinds = Kinds;

  std::array<std::uint64_t, Words> bits;
  int kind;
};

/// With features, the search learns its move order (network.hpp) where `uses_network` is true.
template <class T>
concept HasFeatures = requires(const T& tree, const typename T::Node& node, Score target) {
  { tree.uses_network(node) } -> std::same_as<bool>;
  tree.features(node, target).bits;
};

/// No game lasts more plies than this from the node.
template <class T>
concept LimitsLength = requires(const T& tree, const typename T::Node& node) {
  { tree.longest(node) } -> std::same_as<int>;
};

}  // namespace solve::search
