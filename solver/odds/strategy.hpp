// Which moves to make. Keeping the odds is not enough: a player who is ahead can often keep them
// by waiting, but endless play is only a draw. So positions are ranked, and among the moves that
// keep the odds the strategy takes one that may lead to a lower rank.
//
// That such ranks exist is also what makes a set of bounds a proof. A bound has rank 0 if it allows
// for endless play, or if it is strictly above its backup: play cannot come back to such a bound
// for ever, since the expected bound falls each time.
#pragma once

#include <functional>

#include "solver/odds/decision.hpp"
#include "solver/odds/part.hpp"

namespace solve::odds {

/// By the side whose bound is to hold.
using Ranks = std::array<std::uint32_t, 2>;
inline constexpr std::uint32_t unranked = UINT32_MAX;

/// Sets a mark for each entry of a position: on the best moves of each outcome, and on the first
/// entry of each choice that keeps the mover's lower bound.
using MarkBest = std::function<void(Node, std::vector<bool>& marks)>;

/// Ranks the part's unranked bounds, counting on from `latest`. `ranks` is by node of the part.
/// Returns a position that is left unranked: one side can hold the other off there for ever,
/// although the bounds say otherwise. Throws Stopped.
std::optional<Node> rank_part(const Part& part, const MarkBest& mark_best, std::span<Ranks> ranks,
                              std::uint32_t& latest, const Budget& budget);

/// For one thread. The table and the budget must outlive it. Its methods throw as PartFinder does.
class OddsStrategy {
 public:
  OddsStrategy(const OddsTable& table, Node part_size, const Budget& budget)
      : table_(table), part_size_(part_size), budget_(budget) {}

  /// For an unfinished position, with its entries as the table reads them. Only a tie that could
  /// stall needs the ranks, which then take one pass over the table.
  Decision decide(Node node, Entries entries);
  /// A position whose bounds do not follow from the rules and the other bounds. If there is none,
  /// all the bounds are true, however they were found.
  std::optional<Node> unproved_position() { return rank_all(true); }

 private:
  /// Gives each bound rank 0 or none. Returns a position whose bounds are below their backup.
  std::optional<Node> start_ranks(bool is_a_check);
  std::optional<Node> rank_all(bool is_a_check);

  const OddsTable& table_;
  Node part_size_;
  const Budget& budget_;
  /// By node of the table.
  Buffer ranks_;
  bool is_ranked_ = false;
  std::vector<bool> marks_;
};

}  // namespace solve::odds
