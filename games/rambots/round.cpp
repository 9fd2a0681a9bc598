#include "games/rambots/round.hpp"

#include <algorithm>

#include "solver/base/cpu.hpp"

namespace solve::rambots {
namespace {

/// The actions still to run. Each program is one word, with its next action on top and ones below
/// its last, so the least word holds the action that runs first.
///
///   bit  63..55    54..52   51..40       ...
///        priority  heading  next action  ...
template <std::size_t most_robots = 4>
class Queue {
 public:
  Queue(const Setup& setup, const Programs& programs) : setup_(setup) {
    words_.fill(spent);
    for (std::size_t seat = 0; seat < std::min(most_robots, setup.robots().size()); ++seat) {
      const Colour robot = setup.robots()[seat];
      const Program& program = programs[robot];
      std::uint64_t word = spent;
      for (int slot = program.length - 1; slot >= 0; --slot) {
        const Action action = program.actions[slot];
        const std::uint64_t key = setup.priority(robot, action.piece, slot) << 3 | action.heading;
        word = word >> 12 | key << 52;
      }
      for (std::uint64_t& own : words_) put_in_order(own, word);
    }
  }

  bool empty() const { return words_[0] == spent; }

  Turn pop() {
    const Turn turn = turn_of(words_[0]);
    words_[0] = words_[0] << 12 | 0xFFF;
    for (std::size_t i = 1; i < most_robots; ++i) put_in_order(words_[i - 1], words_[i]);
    return turn;
  }

  /// The action that would run if the first robot had none.
  std::optional<Turn> rival() const {
    return words_[1] == spent ? std::nullopt : std::optional(turn_of(words_[1]));
  }

 private:
  static constexpr std::uint64_t spent = ~std::uint64_t{0};

  /// A conditional swap would compile to a branch, which could not be predicted.
  static void put_in_order(std::uint64_t& low, std::uint64_t& high) {
    const std::uint64_t least = std::min(low, high);
    high ^= low ^ least;
    low = least;
  }

  Turn turn_of(std::uint64_t word) const {
    const auto priority = static_cast<Priority>(word >> 55);
    const auto heading = static_cast<Heading>(word >> 52 & 7);
    return {setup_.robot_of(priority), {setup_.piece_of(priority), heading}, priority};
  }

  const Setup& setup_;
  /// The least first.
  std::array<std::uint64_t, most_robots> words_;
};

/// What each player has out of the pool once `played` of their actions are over.
ByColour<Pool> held_after(const Setup& setup, const Programs& programs,
                          const ByColour<int>& played) {
  ByColour<Pool> held;
  for (const Colour robot : setup.robots()) {
    const int first = setup.readings().spent == Spent::at_once ? played[robot] : 0;
    for (int slot = first; slot < programs[robot].length; ++slot) {
      held[robot] += Pool(programs[robot].actions[slot].piece);
    }
  }
  return held;
}

template <std::size_t most_robots>
State play(const Setup& setup, const State& start, const Programs& programs) {
  State state = start;
  Field field = setup.field(start.board);
  ByColour<int> played{};
  for (Queue<most_robots> queue(setup, programs); !queue.empty();) {
    const Turn turn = queue.pop();
    const Effect effect = perform(setup, field, turn.robot, turn.action, state.reached[turn.robot]);
    // Few actions touch a pool, so only those pay for the bookkeeping.
    if (effect.goals > 0 || effect.victim != Event::nothing) [[unlikely]] {
      ByColour<Pool> held = held_after(setup, programs, played);
      settle(setup, state, held, turn.robot, turn.action.piece, effect);
      if (effect.won) break;
    }
    ++played[turn.robot];
  }
  state.board = field.board;
  return state;
}

Decider decider_between(const Turn& turn, const std::optional<Turn>& rival) {
  if (!rival) return Decider::alone;
  const Priority difference = turn.priority ^ rival->priority;
  if (difference >= 64) return Decider::slot;
  if (difference >= 16) return Decider::size;
  return difference >= 4 ? Decider::piece_colour : Decider::robot_colour;
}

bool is_slide(const Event& event) { return event.kind == Event::move || event.kind == Event::push; }

/// Adds an event. The steps that things take in a row are told as one slide each, the farthest
/// thing first.
void record(std::vector<Event>& events, const Event& event) {
  if (!is_slide(event)) return events.push_back(event);
  const auto slides = std::find_if_not(events.rbegin(), events.rend(), is_slide).base();
  const auto own = std::ranges::find(slides, events.end(), event.thing, &Event::thing);
  if (own != events.end()) {
    own->to = event.to;
    return;
  }
  const int step = event.to - event.from;
  const auto is_behind = [&](const Event& slide) { return (event.to - slide.to) * step > 0; };
  events.insert(std::find_if(slides, events.end(), is_behind), event);
}

}  // namespace

State play_round(const Setup& setup, const State& start, const Programs& programs) {
  return on_best_cpu_path([&](auto /*path*/) {
    return setup.robots().size() == 2 ? play<2>(setup, start, programs)
                                      : play<4>(setup, start, programs);
  });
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
  ByColour<Pool> held = held_after(setup, programs, {});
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
