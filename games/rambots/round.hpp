// RAMbots, by Kory Heath: two to four robots and four beacons on a chessboard. A robot wins by
// ramming an upright robot or beacon of each colour of its stack of goals, in order.
//
// In secret, each player programs up to five pieces of their pool, each lying N, E, S or W, or
// upright. Then, until no action is left:
//  1. The next action with the smallest piece runs. Ties go by the piece's colour, then by the
//     robot's, in the precedence stack.
//  2. The robot has one step for each unit of size, and a turn takes one. Upright means reverse.
//  3. At each step it rams what stands upright in the next cell, then pushes the line ahead.
//  4. It fires a beam: blue pushes, yellow pulls, green stands up, red steals from a pool.
//  5. The piece returns to the pool.
// readings.hpp lists the other ways to read these, and motion.hpp plays steps 2 to 4.
#pragma once

#include <vector>

#include "games/rambots/motion.hpp"

namespace solve::rambots {

/// The end of the round. No action is hidden. It allocates nothing.
State play_round(const Setup& setup, const State& start, const Programs& programs);

/// What put an action ahead of its nearest rival.
enum class Decider { alone, slot, size, piece_colour, robot_colour };

struct Turn {
  Colour robot;
  Action action;
  Priority priority;
};

using Turns = ShortList<Turn, 4 * max_actions>;

/// Every action in the order in which it runs, if nobody wins. The board has no say in this.
Turns turn_order(const Setup& setup, const Programs& programs);

struct Step {
  Colour robot;
  Action action;
  Decider decider;
  /// The nearest rival, unless the robot was alone.
  std::optional<Turn> rival;
  std::vector<Event> events;
  State after;
};

/// The same round as play_round, told step by step.
std::vector<Step> narrate_round(const Setup& setup, const State& start, const Programs& programs);

/// Step 5 and what an action's Effect does to the pools. `held` is what each player owns but has
/// out of the pool. Returns the piece stolen, if any.
inline std::optional<Piece> settle(const Setup& setup, State& state, ByColour<Pool>& held,
                                   Colour robot, Piece piece, Effect effect) {
  if (setup.readings().spent == Spent::at_once) held[robot] -= Pool(piece);
  if (effect.goals > 0) {
    state.pools[robot] += setup.prizes(robot, state.reached[robot], effect.goals);
    state.reached[robot] += effect.goals;
  }
  if (effect.victim == Event::nothing) return std::nullopt;
  const Colour victim = colour_of(effect.victim);
  const auto loot = setup.loot(state.pools[victim] - held[victim]);
  if (loot) {
    state.pools[victim] -= Pool(*loot);
    state.pools[robot] += Pool(*loot);
  }
  return loot;
}

}  // namespace solve::rambots
