#include "games/rambots/analysis/offboard.hpp"

#include <algorithm>

#include "games/rambots/analysis/choices.hpp"

namespace solve::rambots {

using Hand = Offboard::Hand;

Reached Offboard::reached() const {
  Reached goals;
  for (const Colour robot : colours) goals[robot] = hands[robot].reached;
  return goals;
}

int OffboardRules::hidden_pieces(Colour robot, int from_slot) const {
  const Program& program = scenario_.programs[robot];
  return std::count_if(program.begin() + from_slot, program.end(),
                       [](Action action) { return action.piece.is_hidden(); });
}

PieceSet OffboardRules::candidates(Colour robot, const Hand& hand) const {
  const Program& program = scenario_.programs[robot];
  if (hand.played == program.length) return 0;
  const Piece piece = program.actions[hand.played].piece;
  if (!piece.is_hidden()) return 1U << piece.index;
  const bool all_owed = hand.owed.size() >= hidden_pieces(robot, hand.played);
  return (all_owed ? hand.owed : hand.owed + hand.free).kinds();
}

void OffboardRules::play(Colour robot, Piece piece, Hand& hand) const {
  if (scenario_.programs[robot].actions[hand.played++].piece.is_hidden()) {
    const bool was_owed = hand.owed.count(piece) > 0;
    (was_owed ? hand.owed : hand.free) -= Pool(piece);
    if (!was_owed) hand.held += Pool(piece);
  }
  if (scenario_.setup.readings().spent == Spent::at_once) hand.held -= Pool(piece);
  hand.next_pieces = candidates(robot, hand);
}

std::uint64_t OffboardRules::fillings(Colour robot, const Hand& hand) const {
  const Program& program = scenario_.programs[robot];
  if (hand.played == program.length) return 1;
  std::uint64_t ways = 0;
  for (const int kind : EachBit(hand.next_pieces & candidates(robot, hand))) {
    Hand after = hand;
    play(robot, Piece::at(kind), after);
    ways += piece_sequences(hidden_pieces(robot, after.played), after.free, after.owed);
  }
  for (int slot = hand.played; slot < program.length; ++slot) {
    if (program.actions[slot].is_hidden()) ways *= headings.size();
  }
  return ways;
}

/// Forgets what can no longer matter, so that more offboard states are equal.
void OffboardRules::add_transition(Offboard offboard, bool won,
                                   std::vector<Transition>& found) const {
  Uint128 unplayed = 1;
  unsigned active = 0;
  for (const Colour robot : scenario_.setup.robots()) {
    Hand& hand = offboard.hands[robot];
    hand.next_pieces &= candidates(robot, hand);
    if (hand.owed.size() == hidden_pieces(robot, hand.played)) hand.free = {};
    if (hand.played < scenario_.programs[robot].length) active |= 1U << robot;
    if (won) unplayed *= fillings(robot, hand);
  }
  const bool is_final = won || active == 0;
  if (is_final) {
    for (Hand& hand : offboard.hands) hand = {.owned = hand.owned, .reached = hand.reached};
  }
  for (const Colour robot : scenario_.setup.robots()) {
    Hand& hand = offboard.hands[robot];
    // Spent pieces stay held, but only another robot's beam could tell which they are.
    const bool keeps_spent = scenario_.setup.readings().spent == Spent::round_end;
    if (keeps_spent && (active & ~(1U << robot)) == 0) hand.held = {};
  }
  if (unplayed > 0) found.push_back({offboard, is_final, unplayed});
}

OffboardRules::Transition OffboardRules::start() const {
  Offboard offboard;
  for (const Colour robot : scenario_.setup.robots()) {
    Hand& hand = offboard.hands[robot];
    hand.owned = scenario_.start.pools[robot];
    hand.held = scenario_.programs[robot].pieces();
    hand.free = hand.owned - hand.held;
    hand.next_pieces = candidates(robot, hand);
  }
  std::vector<Transition> found;
  add_transition(offboard, false, found);
  return found.front();
}

std::vector<OffboardRules::Move> OffboardRules::moves(const Offboard& offboard) const {
  const Setup& setup = scenario_.setup;
  std::vector<Move> found;
  for (const Colour robot : setup.robots()) {
    const Hand& hand = offboard.hands[robot];
    for (const int kind : EachBit(hand.next_pieces)) {
      const Piece piece = Piece::at(kind);
      const Priority priority = setup.priority(robot, piece, hand.played);
      Move move{robot, {piece, scenario_.programs[robot].actions[hand.played].heading}, offboard};
      bool possible = true;
      for (const Colour other : setup.robots()) {
        Hand& rival = move.offboard.hands[other];
        if (other == robot || rival.played == scenario_.programs[other].length) continue;
        for (const int rival_kind : EachBit(rival.next_pieces)) {
          if (setup.priority(other, Piece::at(rival_kind), rival.played) < priority) {
            rival.next_pieces ^= 1U << rival_kind;
          }
        }
        possible = possible && rival.next_pieces != 0;
      }
      play(robot, piece, move.offboard.hands[robot]);
      if (possible) found.push_back(move);
    }
  }
  return found;
}

std::vector<OffboardRules::Transition> OffboardRules::transitions(const Move& move,
                                                                  Effect effect) const {
  std::vector<Transition> found;
  Offboard offboard = move.offboard;
  Hand& mover = offboard.hands[move.robot];
  mover.owned += scenario_.setup.prizes(move.robot, mover.reached, effect.goals);
  mover.reached += effect.goals;

  if (effect.victim != Event::nothing) {
    const Colour robbed = colour_of(effect.victim);
    Hand& victim = offboard.hands[robbed];
    for (const Piece piece : scenario_.setup.loot_order()) {
      const int in_pool = victim.owned.count(piece) - victim.held.count(piece);
      if (in_pool == 0) continue;
      const bool is_sure = in_pool > victim.free.count(piece);
      Offboard taken = offboard;
      taken.hands[move.robot].owned += Pool(piece);
      taken.hands[robbed].owned -= Pool(piece);
      if (!is_sure) taken.hands[robbed].free -= Pool(piece);
      if (fillings(robbed, taken.hands[robbed]) > 0) add_transition(taken, false, found);

      if (is_sure || victim.owed.size() + in_pool > hidden_pieces(robbed, victim.played))
        return found;
      const Pool copies(piece, in_pool);
      victim.free -= copies;
      victim.owed += copies;
      victim.held += copies;
      if (fillings(robbed, victim) == 0) return found;
    }
  }
  add_transition(offboard, effect.won, found);
  return found;
}

}  // namespace solve::rambots
