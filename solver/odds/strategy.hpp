// Which moves to make. Keeping the odds is not enough: a player who is ahead can often keep them
// by waiting, but endless play is only a draw. So the positions of each cycle are ranked, and
// among the moves that keep the odds the strategy takes one that may lead to a lower rank.
//
// That such ranks exist is also what makes a set of bounds a proof.
#pragma once

#include <functional>

#include "solver/odds/odds_table.hpp"

namespace solve::odds {

/// What a strategy is to guarantee.
struct Guarantee {
  /// Sets a mark for each entry of a position: on the best moves of each outcome, and on the first
  /// entry of each choice that keeps the mover's lower bound.
  std::function<void(Node, std::vector<bool>& marks)> mark_best;
  /// Whether a side's bound would hold even if play never ended.
  std::function<bool(Node, int side)> allows_endless_play;
};

/// The table's own lower bounds.
Guarantee guarantee_of(const OddsTable& table);

struct Decision {
  /// Counted among the position's choices.
  std::size_t choice = 0;
  /// For each outcome of every choice, which of its moves to make.
  std::vector<std::size_t> best_moves;
  /// The weight and the move of each outcome of the chosen one.
  std::vector<std::pair<std::uint32_t, Entry>> moves;
};

/// For one thread. Its methods throw Stopped.
class OddsStrategy {
 public:
  OddsStrategy(const OddsTable& table, Guarantee guarantee, Budget budget);
  OddsStrategy(const OddsTable& table, Budget budget)
      : OddsStrategy(table, guarantee_of(table), std::move(budget)) {}

  /// For an unfinished position.
  Decision decide(Node node);
  /// A position where one side can hold the other off for ever, although the bounds say otherwise.
  std::optional<Node> stalled_position();

 private:
  static constexpr std::uint32_t unranked = UINT32_MAX;

  void rank(std::uint32_t component);
  /// A move that leaves the component has the lowest.
  std::uint32_t rank_after(Node node, Entry move, int side) const;
  bool must_come_nearer(Node node) const;
  /// With the least rank that it may lead to.
  std::pair<Decision, std::uint32_t> nearest(Node node);

  const OddsTable& table_;
  const ChanceGraph& graph_;
  Guarantee guarantee_;
  Budget budget_;
  /// By node, and by the side whose bound is to hold.
  std::vector<std::array<std::uint32_t, 2>> ranks_;
  std::vector<bool> is_ranked_;
  std::vector<bool> marks_;
  std::uint64_t steps_ = 0;
};

/// A position whose bounds do not follow from the rules and the other bounds. If there is none,
/// all the bounds are true, however they were found.
std::optional<Node> unproved_position(const OddsTable& table, const Budget& budget);

}  // namespace solve::odds
