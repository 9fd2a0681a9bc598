#include "games/rambots/round.hpp"

#include <algorithm>

namespace solve::rambots {
namespace {

constexpr Priority no_action = 1 << 10;

/// The next action of each program.
class Queue {
 public:
  Queue(const Setup& setup, const Programs& programs) : setup_(setup), programs_(programs) {
    for (const Colour robot : colours) look_at(robot);
  }

  bool empty() const { return first() >= no_action; }

  Turn peek() const {
    const Priority priority = first();
    // A priority ends with the rank of its robot.
    const Colour robot = setup_.precedence()[priority % 4];
    return {robot, programs_[robot].actions[played_[robot]], priority};
  }

  Turn pop() {
    const Turn turn = peek();
    ++played_[turn.robot];
    look_at(turn.robot);
    return turn;
  }

  /// The action that would run if the first robot had none.
  std::optional<Turn> rival() const {
    Queue others = *this;
    others.priorities_[peek().robot] = no_action;
    return others.empty() ? std::nullopt : std::optional(others.peek());
  }

 private:
  Priority first() const {
    return std::min(std::min(priorities_[0], priorities_[1]),
                    std::min(priorities_[2], priorities_[3]));
  }

  void look_at(Colour robot) {
    const Program& program = programs_[robot];
    const int slot = played_[robot];
    priorities_[robot] = slot < program.length
                             ? setup_.priority(robot, program.actions[slot].piece, slot)
                             : no_action;
  }

  const Setup& setup_;
  const Programs& programs_;
  ByColour<int> played_{};
  ByColour<Priority> priorities_{};
};

ByColour<Pool> programmed(const Programs& programs) {
  ByColour<Pool> held;
  for (const Colour robot : colours) held[robot] = programs[robot].pieces();
  return held;
}

Decider decider_between(const Turn& turn, const std::optional<Turn>& rival) {
  if (!rival) return Decider::alone;
  const Priority difference = turn.priority ^ rival->priority;
  if (difference >= 64) return Decider::slot;
  if (difference >= 16) return Decider::size;
  return difference >= 4 ? Decider::piece_colour : Decider::robot_colour;
}

/// Adds an event. The steps that one thing takes in a row are told as one.
void record(std::vector<Event>& events, const Event& event) {
  const auto slides = [](const Event& one) {
    return one.kind == Event::move || one.kind == Event::push;
  };
  for (auto old = events.rbegin(); slides(event) && old != events.rend() && slides(*old); ++old) {
    if (old->thing == event.thing) {
      old->to = event.to;
      return;
    }
  }
  events.push_back(event);
}

}  // namespace

State play_round(const Setup& setup, const State& start, const Programs& programs) {
  State state = start;
  Field field = setup.field(start.board);
  ByColour<Pool> held = programmed(programs);
  for (Queue queue(setup, programs); !queue.empty();) {
    const Turn turn = queue.pop();
    const Effect effect = perform(setup, field, turn.robot, turn.action, state.reached[turn.robot]);
    settle(setup, state, held, turn.robot, turn.action.piece, effect);
    if (effect.won) break;
  }
  state.board = field.board;
  return state;
}

Turns turn_order(const Setup& setup, const Programs& programs) {
  Turns turns;
  for (Queue queue(setup, programs); !queue.empty();) turns.push_back(queue.pop());
  return turns;
}

std::vector<Step> narrate_round(const Setup& setup, const State& start, const Programs& programs) {
  std::vector<Step> steps;
  State state = start;
  Field field = setup.field(start.board);
  ByColour<Pool> held = programmed(programs);
  for (Queue queue(setup, programs); !queue.empty() && !setup.winner(state.reached);) {
    const std::optional<Turn> rival = queue.rival();
    const Turn turn = queue.pop();
    std::vector<Event> events;
    const Effect effect = perform(setup, field, turn.robot, turn.action, state.reached[turn.robot],
                                  [&](const Event& event) { record(events, event); });
    const auto loot = settle(setup, state, held, turn.robot, turn.action.piece, effect);
    if (effect.victim != Event::nothing) {
      events.push_back({.kind = Event::steal,
                        .thing = colour_of(effect.victim),
                        .piece = loot.value_or(Piece{})});
    }
    state.board = field.board;
    steps.push_back(
        {turn.robot, turn.action, decider_between(turn, rival), rival, std::move(events), state});
  }
  return steps;
}

}  // namespace solve::rambots
