// What one action does on the board. Pools never affect the board, so they are left to the caller.
#pragma once

#include <algorithm>
#include <type_traits>

#include "games/rambots/geometry.hpp"
#include "games/rambots/scenario.hpp"

namespace solve::rambots {

/// One thing that happened. Each kind uses the fields that make sense for it.
struct Event {
  enum Kind : std::uint8_t {
    idle,
    turn,
    move,
    ram,
    goal,
    win,
    push,
    blocked,
    beam,
    pull,
    stand,
    steal
  };

  static constexpr Thing nothing = -1;

  Kind kind;
  Thing thing = nothing;
  Cell from = 0;
  Cell to = 0;
  Heading heading = upright;
  Piece piece{};
};

/// The observer of hot loops.
struct Unobserved {
  constexpr void operator()(const Event& /*event*/) const {}
};

/// An observer is told of every step, so only unobserved play takes short cuts.
template <class Observer>
inline constexpr bool is_observed = !std::is_same_v<Observer, Unobserved>;

/// What an action means for the pools and the score.
struct Effect {
  std::uint8_t goals = 0;
  bool won = false;
  /// The robot that a red beam hit, if any.
  std::int8_t victim = Event::nothing;
};

namespace detail {

/// Moves the thing on `cell` one step, with the line of things ahead, unless that meets the edge.
template <class Observer>
bool shove(Field& field, Cell cell, Heading way, Event::Kind kind, Observer& observe) {
  const Bitboard holes = geometry.ray(cell, way) & ~field.occupied();
  if (holes == 0) {
    observe({.kind = Event::blocked, .thing = field.thing_at(cell)});
    return false;
  }
  for (Cell to = nearest(holes, way); to != cell; to -= step_of[way]) {
    const Cell from = to - step_of[way];
    const Thing thing = field.thing_at(from);
    field.move(thing, from, to);
    observe({from == cell ? kind : Event::push, thing, from, to});
  }
  return true;
}

template <class Observer>
void ram(const Setup& setup, Field& field, Colour robot, Heading way, int reached, Effect& effect,
         Observer& observe) {
  const Bitboard ray = geometry.ray(field.board.cell(robot), way);
  if (ray == 0) return;
  const Cell ahead = nearest(ray, way);
  if ((field.occupied() & bit<Bitboard>(ahead)) == 0) return;
  const Thing thing = field.thing_at(ahead);
  if (!field.board.is_upright(thing)) return;

  const Goals& goals = setup.goals(robot);
  const Piece goal = goals[reached + effect.goals];
  const bool sought = goal.colour() == colour_of(thing);
  if (!sought && setup.readings().ram == Ram::goal) return;
  const Heading fallen = setup.readings().fall == Fall::opposite ? opposite(way) : way;
  field.board.pose(thing, fallen);
  observe({Event::ram, thing, ahead, ahead, fallen});
  if (!sought) return;
  observe({.kind = Event::goal, .piece = goal});
  effect.won = reached + ++effect.goals == std::ssize(goals);
  if (effect.won) observe({Event::win});
}

template <class Observer>
void step_by_step(const Setup& setup, Field& field, Colour robot, Action action, int reached,
                  Effect& effect, Observer& observe) {
  const Heading before = field.board.facing(robot);
  const Course course = Course::of(before, action.heading, action.piece.size());
  if (course.facing != before) observe({.kind = Event::turn, .heading = course.facing});
  field.board.pose(robot, course.facing);
  const bool rams = action.heading != upright || setup.readings().reverse == Reverse::rams;
  for (int step = 0; step < course.steps; ++step) {
    if (rams) ram(setup, field, robot, course.way, reached, effect, observe);
    if (effect.won || !shove(field, field.board.cell(robot), course.way, Event::move, observe))
      return;
  }
}

template <class Observer>
void fire(Field& field, Stance stance, Piece piece, Effect& effect, Observer& observe) {
  const Bitboard in_line = geometry.rays[stance] & field.occupied();
  if (in_line == 0) return observe({.kind = Event::beam, .piece = piece});
  const auto way = static_cast<Heading>(stance / 64);
  const Cell cell = nearest(in_line, way);
  const Thing thing = field.thing_at(cell);
  observe({Event::beam, thing, cell, cell, way, piece});
  const Colour colour = piece.colour();
  const bool is_alone = (in_line & (in_line - 1)) == 0;
  if ((is_observed<Observer> || !is_alone) && colour == blue) {
    for (int step = 0; step < piece.size(); ++step) {
      if (!shove(field, cell + step * step_of[way], way, Event::push, observe)) break;
    }
    return;
  }
  // The CPU could not predict a branch on the colour. So all four beams are computed, with a
  // strength of zero for the three that were not fired.
  const int room = geometry.room[stance_of(cell, way)];
  const int gap = geometry.room[stance] - room - 1;
  const int pushed = (colour == blue) * piece.size();
  const int pulled = (colour == yellow) * piece.size();
  const Cell to = cell + (std::min(pushed, room) - std::min(pulled, gap)) * step_of[way];
  field.move(thing, cell, to);
  if (to != cell) observe({Event::pull, thing, cell, to});
  if (colour == green && !field.board.is_upright(thing)) observe({Event::stand, thing, cell, cell});
  field.board.stand_if(colour == green, thing);
  if (is_robot(thing) && colour == red) effect.victim = static_cast<std::int8_t>(thing);
}

}  // namespace detail

/// Runs one known action of a robot that has `reached` goals so far.
template <class Observer = Unobserved>
Effect perform(const Setup& setup, Field& field, Colour robot, Action action, int reached,
               Observer observe = {}) {
  Effect effect;
  const Stance before = field.board.stance(robot);
  // True only for an upright robot with an upright action. One test is rarely true, so the CPU
  // predicts it, which it could not do for two separate tests.
  if (before / 64 + action.heading == 2 * upright) {
    observe({Event::idle});
    return effect;
  }
  const Bitboard path = geometry.paths[action.piece.size() - 1][action.heading][before];
  Stance after = geometry.arrivals[action.piece.size() - 1][action.heading][before];
  if (!is_observed<Observer> && (path & field.occupied()) == 0) [[likely]] {
    field.drive(robot, static_cast<Cell>(before % 64), after);
  } else {
    detail::step_by_step(setup, field, robot, action, reached, effect, observe);
    if (effect.won) return effect;
    after = field.board.stance(robot);
  }
  detail::fire(field, after, action.piece, effect, observe);
  return effect;
}

}  // namespace solve::rambots
