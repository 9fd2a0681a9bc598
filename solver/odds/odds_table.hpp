// Every position that play can reach, with its bounds. Keys are stored as in a full solve, and
// moves are not stored at all: the rules give them again.
#pragma once

#include "solver/base/budget.hpp"
#include "solver/odds/bounds.hpp"
#include "solver/retrograde/hashed/key_tier.hpp"

namespace solve::odds {

/// What a table starts from.
struct Positions {
  static constexpr std::uint64_t most = 1'000'000'000;

  /// The mark of an unfinished position is its layer: the number of moves from the root.
  KeyTier keys;
  PayoffRange payoffs;
};

/// Checks the game's symmetry at each. Throws Stopped, or ResourceError for want of memory.
Positions find_positions(const ChanceGame& game, const State& root, const Budget& budget);

/// Throws ResourceError if a table of so many positions is too large.
void require_room_for_table(std::uint64_t positions, const Budget& budget);

/// Appends a head and the entries of one position, which has either an end or steps.
/// `next_target()` and `node_of(end)` number the targets. A turn in which the game ends counts,
/// even if its player would have moved again, so `is_finished(node)` must be true after such moves.
template <class NextTarget, class NodeOf, class IsFinished>
void append_entries(const GameTraits& game, std::optional<GameEnd> end,
                    std::span<const KeyedBranches::Step> steps, NextTarget next_target,
                    NodeOf node_of, IsFinished is_finished, std::vector<Entry>& out) {
  const bool counts_turns = game.goal == Goal::fewest_turns;
  const std::size_t head = out.size();
  out.push_back({});
  if (end) out.insert(out.end(), {Entry::outcome(1, true), Entry::move(node_of(*end), false)});
  for (const KeyedBranches::Step& step : steps) {
    if (step.weight != 0) out.push_back(Entry::outcome(step.weight, step.starts_choice));
    // An outcome's end is for the player who threw, so the turn stays with that player.
    const Node target = step.end ? node_of(*step.end) : next_target();
    const bool passes = !step.end && step.turn == Turn::passes;
    out.push_back(Entry::move(target, counts_turns ? passes || step.end || is_finished(target)
                                                   : passes && !game.is_for_one));
  }
  out[head] = head_of(out.size() - head - 1);
}

/// The nodes are the positions, and then one for each payoff. Their numbers are the same at any
/// thread count.
class OddsTable : public BoundsList {
 public:
  /// One thread's memory for reading entries.
  struct Reader {
    /// About the most positions that are worth one call.
    static constexpr std::size_t batch = 64;

    /// The result: each position's head and entries.
    std::vector<Entry> entries;

    KeyedBranches branches;
    std::vector<std::pair<std::optional<GameEnd>, std::size_t>> ends;
    std::vector<const std::uint32_t*> buckets;
  };

  /// Every position starts with the widest bounds. The game must outlive the table.
  OddsTable(const ChanceGame& game, const State& root, Positions positions);

  const ChanceGame& game() const { return game_; }
  const State& root() const { return root_; }
  Node size() const { return keys_.size(); }
  std::uint64_t bytes() const { return keys_.bytes().size() + node_count() * sizeof(Bounds); }

  /// no_node if play cannot reach it.
  Node find(const State& state) const { return find_key(game_.key(state)); }
  Node find_key(const State& key) const;
  State position(Node node) const;
  std::span<const Mark> marks() const { return keys_.marks(); }
  bool is_finished(Node node) const { return node >= size() || is_ending(marks()[node]); }

  /// Runs the rules, and looks up all the moves together, so that their cache misses overlap. Both
  /// throw DamagedTable if the positions were read from a file, and do not agree with the rules.
  void read(std::span<const Node> nodes, Reader& reader, bool checks_symmetry = false) const;
  /// In the order of this position's own branches, which its key's need not have.
  Entries read(const State& state, Reader& reader) const;

 private:
  void number_moves(Reader& reader) const;

  const ChanceGame& game_;
  State root_;
  KeyTier keys_;
};

}  // namespace solve::odds
