// What one action does on the board. Pools never affect the board, so they are left to the caller.
#pragma once

#include <algorithm>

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
  const Bitboard holes = geometry.ray[way][cell] & ~field.occupied();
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
  const Bitboard ray = geometry.ray[way][field.board.cell(robot)];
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
  field.board.lay(thing, fallen);
  observe({Event::ram, thing, ahead, ahead, fallen});
  if (!sought) return;
  observe({.kind = Event::goal, .piece = goal});
  effect.won = reached + ++effect.goals == std::ssize(goals);
  if (effect.won) observe({Event::win});
}

template <class Observer>
void fire(Field& field, Colour robot, Heading way, Piece piece, Effect& effect, Observer& observe) {
  const Cell own = field.board.cell(robot);
  const Bitboard in_line = geometry.ray[way][own] & field.occupied();
  if (in_line == 0) return observe({.kind = Event::beam, .piece = piece});
  const Cell cell = nearest(in_line, way);
  const Thing thing = field.thing_at(cell);
  observe({Event::beam, thing, cell, cell, way, piece});
  switch (piece.colour()) {
    case blue:
      for (int step = 0; step < piece.size(); ++step) {
        if (!shove(field, cell + step * step_of[way], way, Event::push, observe)) break;
      }
      break;
    case yellow: {
      const Cell pulled = geometry.stride[opposite(way)][cell][piece.size()];
      const Cell beside = own + step_of[way];
      const Cell to = way < south ? std::max(pulled, beside) : std::min(pulled, beside);
      field.move(thing, cell, to);
      if (to != cell) observe({Event::pull, thing, cell, to});
      break;
    }
    case green:
      if (!field.board.is_upright(thing)) observe({Event::stand, thing, cell, cell});
      field.board.stand(thing);
      break;
    case red:
      if (is_robot(thing)) effect.victim = static_cast<std::int8_t>(thing);
      break;
  }
}

}  // namespace detail

/// Runs one known action of a robot that has `reached` goals so far.
template <class Observer = Unobserved>
Effect perform(const Setup& setup, Field& field, Colour robot, Action action, int reached,
               Observer observe = {}) {
  Effect effect;
  const Heading before = field.board.facing(robot);
  const bool reversing = action.heading == upright;
  const Heading facing = reversing ? before : action.heading;
  if (facing == upright) {
    observe({Event::idle});
    return effect;
  }
  if (facing != before) observe({.kind = Event::turn, .heading = facing});
  field.board.lay(robot, facing);

  const auto way = static_cast<Heading>(facing ^ (reversing ? 2 : 0));
  const int steps = action.piece.size() - (facing != before ? 1 : 0);
  const Cell from = field.board.cell(robot);
  const Cell to = geometry.stride[way][from][steps];
  const Bitboard path = geometry.ray[way][from] ^ geometry.ray[way][to];
  if ((path & field.occupied()) == 0) [[likely]] {
    field.move(robot, from, to);
    if (to != from) observe({Event::move, robot, from, to});
    if (to != from + steps * step_of[way]) observe({Event::blocked, robot});
  } else {
    const bool rams = !reversing || setup.readings().reverse == Reverse::rams;
    for (int step = 0; step < steps; ++step) {
      if (rams) detail::ram(setup, field, robot, way, reached, effect, observe);
      if (effect.won) return effect;
      if (!detail::shove(field, field.board.cell(robot), way, Event::move, observe)) break;
    }
  }
  detail::fire(field, robot, facing, action.piece, effect, observe);
  return effect;
}

}  // namespace solve::rambots
