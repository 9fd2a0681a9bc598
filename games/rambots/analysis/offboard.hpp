// The offboard state of a round with hidden actions: pools, goals, and what is known of the pieces
// still hidden. Very many boards share one offboard state, so its work is done once for them all.
//
// An offboard state stands for a set of ways to fill the programs, and reveals no more than it
// must:
//  - When an action runs, the others' next pieces are only known to have come later.
//  - When a red beam wants a piece that may be hidden in a program, there are two cases. Either a
//    copy is in the pool, and is taken; or all copies are programmed, and the beam looks further.
#pragma once

#include <vector>

#include "games/rambots/motion.hpp"

namespace solve::rambots {

struct Offboard {
  struct Hand {
    Pool owned{};
    /// Known to be out of the pool, `owed` included.
    Pool held{};
    /// Pieces that may fill a `?` not yet run.
    Pool free{};
    /// Pieces that must fill one.
    Pool owed{};
    /// What the next action's piece may be.
    PieceSet next_pieces = 0;
    std::uint16_t played = 0;
    std::uint16_t reached = 0;
  };

  ByColour<Hand> hands{};

  Reached reached() const;
};

/// How the offboard state changes as actions run.
class OffboardRules {
 public:
  /// One robot runs one piece, turned each way that `action` allows.
  struct Move {
    Colour robot;
    Action action;
    Offboard offboard;
  };

  struct Transition {
    Offboard offboard;
    bool is_final;
    /// The ways to fill the actions that a win leaves unplayed, or 1.
    Uint128 unplayed;
  };

  explicit OffboardRules(const Scenario& scenario) : scenario_(scenario) {}

  Transition start() const;
  /// Each filling of the programs follows exactly one move, and then exactly one of its
  /// transitions.
  std::vector<Move> moves(const Offboard& offboard) const;
  std::vector<Transition> transitions(const Move& move, Effect effect) const;

 private:
  int hidden_pieces(Colour robot, int from_slot) const;
  PieceSet candidates(Colour robot, const Offboard::Hand& hand) const;
  void play(Colour robot, Piece piece, Offboard::Hand& hand) const;
  std::uint64_t fillings(Colour robot, const Offboard::Hand& hand) const;
  void add_transition(Offboard offboard, bool won, std::vector<Transition>& found) const;

  const Scenario& scenario_;
};

}  // namespace solve::rambots
