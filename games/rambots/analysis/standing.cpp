#include "games/rambots/analysis/standing.hpp"

#include <algorithm>
#include <cstdlib>

namespace solve::rambots {
namespace {

// All in steps of a robot. A goal outweighs the longest way to the next beacon.
constexpr int goal_worth = 24;
constexpr int win_worth = 1000;
constexpr int steps_to_stand_a_beacon = 2;
constexpr int steps_to_get_a_green_piece = 6;

bool has_green(Pool pool) {
  return pool.count(Piece::of(green, 1)) + pool.count(Piece::of(green, 2)) +
             pool.count(Piece::of(green, 3)) >
         0;
}

/// The robot's goals, less the steps to its next beacon on an empty board.
int progress_of(const Setup& setup, const State& state, Colour robot) {
  const int reached = state.reached[robot];
  if (reached == std::ssize(setup.goals(robot))) return win_worth;
  const Thing sought = beacon(setup.goals(robot)[reached].colour());
  const Cell from = state.board.cell(robot);
  const Cell to = state.board.cell(sought);
  const int east_by = to % 8 - from % 8;
  const int north_by = to / 8 - from / 8;
  const int ahead =
      std::array{north_by, east_by, -north_by, -east_by, 0}[state.board.facing(robot)];
  int steps = std::abs(east_by) + std::abs(north_by);
  // Each leg of the way begins with a turn, unless the robot already faces along it.
  steps += (east_by != 0) + (north_by != 0) - (ahead > 0);
  if (!state.board.is_upright(sought)) {
    steps += steps_to_stand_a_beacon;
    if (!has_green(state.pools[robot])) steps += steps_to_get_a_green_piece;
  }
  return goal_worth * reached - steps;
}

}  // namespace

int standing(const Setup& setup, const State& state, Colour robot) {
  int leading_rival = -win_worth;
  for (const Colour rival : setup.robots()) {
    if (rival != robot) leading_rival = std::max(leading_rival, progress_of(setup, state, rival));
  }
  // A rival may well undo a hindrance before it matters, so the robot's own progress counts double.
  return 2 * progress_of(setup, state, robot) - leading_rival;
}

std::int8_t standing_gain(const Scenario& scenario, Colour robot, Board board, Reached reached) {
  const int gain = standing(scenario.setup, {board, scenario.start.pools, reached}, robot) -
                   standing(scenario.setup, scenario.start, robot);
  return static_cast<std::int8_t>(std::clamp(gain, -127, 127));
}

}  // namespace solve::rambots
