// Every position that play can reach, with its branches, so that the rules run once for each.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "solver/odds/chance_game.hpp"
#include "solver/odds/components.hpp"

namespace solve::odds {

/// A position is a list of entries: each outcome, followed by its moves. A finished one has only
/// its payoff.
///
///   29 bits   1 bit           1 bit   1 bit
///   target    ends the turn   0       1       a move
///   weight    starts a choice 0       0       an outcome
///   payoff    0               1       0       the end of the game
class Entry {
 public:
  static constexpr Node most_nodes = 1 << 29;
  /// The payoff of a game that was to be won in the fewest turns, and was not won.
  static constexpr int never_won = -(1 << 28);

  static Entry move(Node target, bool ends_turn) { return {target << 3 | (ends_turn ? 5 : 1)}; }
  static Entry outcome(std::uint32_t weight, bool starts_choice) {
    return {weight << 3 | (starts_choice ? 4 : 0)};
  }
  static Entry end(int payoff) { return {static_cast<std::uint32_t>(payoff) << 3 | 2}; }

  bool is_move() const { return (bits & 1) != 0; }
  bool is_end() const { return (bits & 2) != 0; }
  bool starts_choice() const { return (bits & 7) == 4; }
  /// Always false in a game for one, unless its turns are counted.
  bool ends_turn() const { return (bits & 4) != 0; }
  Node target() const { return bits >> 3; }
  std::uint32_t weight() const { return bits >> 3; }
  /// More is better for the mover: 1, 0 or -1 for a win, a draw or a loss, or else a score.
  int payoff() const { return static_cast<std::int32_t>(bits) >> 3; }

  std::uint32_t bits;
};

using Entries = std::span<const Entry>;

/// Takes the first choice off an unfinished position's entries.
inline Entries take_choice(Entries& rest) {
  std::size_t size = 1;
  while (size < rest.size() && !rest[size].starts_choice()) ++size;
  return std::exchange(rest, rest.subspan(size)).first(size);
}

/// Takes the first outcome off a choice, and gives its moves.
inline Entries take_outcome(Entries& rest) {
  std::size_t size = 1;
  while (size < rest.size() && rest[size].is_move()) ++size;
  return std::exchange(rest, rest.subspan(size)).subspan(1, size - 1);
}

/// Whether some choice has, after each of its outcomes, a move that is `allowed`, and after at
/// least one a move that is `wanted`.
template <class Allowed, class Wanted>
bool has_choice(Entries entries, Allowed allowed, Wanted wanted) {
  while (!entries.empty()) {
    bool is_allowed = true;
    bool is_wanted = false;
    for (Entries choice = take_choice(entries); is_allowed && !choice.empty();) {
      const Entries moves = take_outcome(choice);
      is_allowed = std::ranges::any_of(moves, allowed);
      is_wanted = is_wanted || std::ranges::any_of(moves, wanted);
    }
    if (is_allowed && is_wanted) return true;
  }
  return false;
}

/// The root is node 0, and the numbers are the same at any thread count. An outcome that ends the
/// game leads to a node that is no position.
class ChanceGraph {
 public:
  /// The game must outlive the graph. Throws Stopped, or ResourceError for want of memory.
  ChanceGraph(const ChanceGame& game, const State& root, const Budget& budget);

  const ChanceGame& game() const { return game_; }
  Node size() const { return entries_.size(); }
  Node position_count() const { return size() - ends_.size(); }
  Entries entries(Node node) const { return {entries_[node] + 1, entries_[node]->bits}; }
  bool is_finished(Node node) const { return entries_[node][1].is_end(); }

  /// no_node if play cannot reach it.
  Node find(const State& state) const { return slots_[slot_of(key_of(state))]; }
  State position(Node node) const;
  bool is_position(Node node) const { return find(position(node)) == node; }

  const Components& components() const { return components_; }
  bool has_cycle(std::uint32_t component) const;

 private:
  struct Batch;

  State key_of(State state) const;
  std::size_t slot_of(const State& key) const;
  Node add_node(const State& key);
  Node node_of_key(const State& key);
  Node node_of_end(int payoff);
  void expand(Node first, Node last, Batch& batch) const;
  void store(Node first, Node last, Batch& batch);
  void count_the_last_turn();

  const ChanceGame& game_;
  const GameTraits& traits_;
  std::vector<std::uint64_t> keys_;
  /// An open hash table of the positions.
  std::vector<Node> slots_;
  /// By node: the number of its entries, and then the entries, in one of the blocks.
  std::vector<Entry*> entries_;
  std::vector<std::vector<Entry>> blocks_;
  std::uint64_t entry_count_ = 0;
  /// By payoff.
  std::map<int, Node> ends_;
  Components components_;
};

}  // namespace solve::odds
