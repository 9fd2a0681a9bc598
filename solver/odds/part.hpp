// A large game's moves do not fit in memory, so it is worked through in parts. A part is some
// positions whose moves lead only to each other and to *exits*: positions of earlier parts, and
// ends of the game.
#pragma once

#include <deque>
#include <map>

#include "solver/odds/components.hpp"
#include "solver/odds/odds_table.hpp"

namespace solve::odds {

/// It numbers its own nodes, first the positions and then the exits, and has a copy of their
/// bounds.
class Part : public BoundsList {
 public:
  /// So many entries after any position's can be read, and are entries of this part or zero.
  static constexpr std::size_t entries_ahead = 96;

  Node size() const { return heads_.size(); }
  Node node_in_table(Node node) const { return in_table_[node]; }
  Entries entries(Node node) const { return entries_after(heads_[node]); }

  /// Of the positions. An exit is in none.
  const Components& components() const { return components_; }
  bool is_in(Node node, std::uint32_t component) const {
    return node < size() && components_.number[node] == component;
  }
  bool has_cycle(std::uint32_t component) const;

  /// Drops the moves that are proved to be worse than others, and closes the gaps between these
  /// nodes, which are a stretch of one component's. Returns how many moves and choices beyond the
  /// first are left. Threads may prune different nodes at once.
  std::uint64_t prune(std::span<const Node> nodes);
  /// Copies the positions' bounds back.
  void store_in(OddsTable& table) const;

 private:
  friend class PartFinder;

  Part(const OddsTable& table, Node nodes)
      : BoundsList(table.game().traits(), table.payoffs(), nodes) {}

  /// Renumbers the positions, and copies their entries into `entries_`, so that each component lies
  /// together in memory.
  void gather_components(const Budget& budget);

  std::vector<Node> in_table_;
  std::vector<Entry*> heads_;
  Buffer entries_;
  Components components_;
};

/// Cuts a table into parts, each of which can be solved once those before it are. It takes the
/// position that is farthest from the root, and all that this leads to and that no part has had.
/// Such a part is usually little more than one strongly connected component. The parts are the
/// same at any thread count.
class PartFinder {
 public:
  /// A game of up to so many positions is one part.
  static constexpr Node usual_size = 1 << 20;

  /// The positions for which `is_done` holds are in no part. `size` is the least that is worth one.
  PartFinder(const OddsTable& table, const std::function<bool(Node)>& is_done, Node size,
             const Budget& budget);

  /// The positions that no part has had yet.
  Node left() const { return left_; }
  /// While any are left. Throws Stopped, or ResourceError for want of memory.
  Part next();

 private:
  struct Batch {
    OddsTable::Reader reader;
    /// The targets that the part did not have when the round began.
    std::vector<Node> unseen;
  };
  struct Run {
    std::span<Entry> entries;
    Node first_node;
  };

  void take_seeds();
  void see(Node node);
  /// Expands all that is waiting. False if it stopped because the part had grown past `most`.
  bool expand_waiting(Node most);
  void expand_round(std::span<const Node> nodes);
  void append(Batch& batch, Node first_node);
  void take_back(Node first_node, std::size_t first_exit);
  Part finish();

  const OddsTable& table_;
  Node size_;
  const Budget& budget_;
  Node left_ = 0;
  std::vector<bool> is_done_;
  /// Whether the part has it, or will: as a position, or as an exit.
  std::vector<bool> is_seen_;
  /// By node of the table: its number in the part.
  Buffer in_part_;

  /// Seeds are taken by falling mark. Each position that comes before this place is done or seen.
  int seed_mark_ = UINT8_MAX;
  Node seed_node_ = 0;
  /// By mark: how many positions had it and were not done, at first.
  std::array<Node, UINT8_MAX + 1> mark_counts_{};
  std::size_t seed_count_ = 1;

  /// The part so far. Its moves still have the table's numbers.
  std::map<Mark, std::deque<Node>> waiting_;
  std::vector<Node> nodes_;
  std::vector<Node> exits_;
  std::vector<Run> runs_;
  std::vector<Buffer> blocks_;
  std::span<Entry> room_;
  std::uint64_t block_bytes_ = 0;
  std::vector<Batch> batches_;
};

/// For each node of the part, whether no way to play from it is sure to reach an end that is not
/// hopeless. Among the exits, those are the hopeless ones. Throws Stopped.
std::vector<bool> unsure_to_end(const Part& part, const Budget& budget);

}  // namespace solve::odds
