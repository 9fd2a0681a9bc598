#include "games/rambots/scenario.hpp"

#include <algorithm>
#include <utility>

#include "games/rambots/notation.hpp"
#include "solver/base/random.hpp"
#include "solver/error.hpp"

namespace solve::rambots {
namespace {

ByColour<Colour> shuffled_colours(Random& random) {
  ByColour<Colour> order = colours;
  for (int i = 3; i > 0; --i) std::swap(order[i], order[random.below(i + 1)]);
  return order;
}

}  // namespace

Setup::Setup(Readings readings, ByColour<Colour> precedence, Robots robots, ByColour<Goals> goals)
    : readings_(readings),
      precedence_(precedence),
      robots_(std::move(robots)),
      goals_(std::move(goals)),
      slot_weight_(readings.order == Order::lockstep ? 64 : 0) {
  for (const Colour robot : robots_) things_ |= 1U << robot;
  for (int place = 0; place < 4; ++place) {
    places_[precedence[place]] = place;
    for (int size = 1; size <= 3; ++size) {
      const Piece piece = Piece::of(precedence[place], size);
      piece_priorities_[piece.index] = 16 * size + 4 * place;
      pieces_by_priority_[4 * size + place] = piece;
      const bool by_size = readings.steal == Steal::size;
      loot_order_[by_size ? 4 * (size - 1) + place : 3 * place + size - 1] = piece;
    }
  }
}

std::optional<Colour> Setup::winner(const Reached& reached) const {
  for (const Colour robot : robots_) {
    if (reached[robot] == goals_[robot].size()) return robot;
  }
  return std::nullopt;
}

int Setup::payoff(Colour robot, const Reached& reached) const {
  int most_of_others = 0;
  for (const Colour other : robots_) {
    if (reached[other] == goals_[other].size()) return other == robot ? win_payoff : -win_payoff;
    if (other != robot) most_of_others = std::max<int>(most_of_others, reached[other]);
  }
  return reached[robot] - most_of_others;
}

int Setup::payoff_limit() const {
  int limit = win_payoff;
  for (const Goals& stack : goals_) limit = std::max(limit, static_cast<int>(stack.size()) - 1);
  return limit;
}

void require_room_in_pools(const Scenario& scenario) {
  for (int kind = 0; kind < piece_kinds; ++kind) {
    const Piece piece = Piece::at(kind);
    std::int64_t copies = 0;
    for (const Colour robot : scenario.setup.robots()) {
      copies += scenario.start.pools[robot].count(piece) +
                std::ranges::count(scenario.setup.goals(robot), piece);
    }
    if (copies > Pool::capacity) {
      throw InputError("the pools and goals hold " + std::to_string(copies) + " copies of " +
                       name_of(piece) + ", and a game of several rounds takes at most " +
                       std::to_string(Pool::capacity));
    }
  }
}

Robots seats(int players) {
  Robots robots;
  // Two players sit face to face.
  for (int seat = 0; seat < players; ++seat)
    robots.push_back(colours[players == 2 ? 2 * seat : seat]);
  return robots;
}

Scenario starting_scenario(int players, Readings readings, Random& random) {
  constexpr ByColour<std::string_view> robot_cells = {"e1", "a4", "d8", "h5"};
  constexpr ByColour<std::string_view> beacon_cells = {"d3", "c5", "e6", "f4"};
  const Robots robots = seats(players);
  const ByColour<Colour> precedence = shuffled_colours(random);

  State start;
  ByColour<Goals> goals;
  for (const Colour colour : colours)
    start.board.put(beacon(colour), parse_cell(beacon_cells[colour]));
  for (int seat = 0; seat < players; ++seat) {
    const Colour robot = robots[seat];
    start.board.put(robot, parse_cell(robot_cells[robot]));
    start.board.pose(robot, upright);
    for (const Colour colour : shuffled_colours(random)) {
      const int given = 1 + static_cast<int>(random.below(3));
      goals[robots[(seat + 1) % players]].push_back(Piece::of(colour, given));
      for (int size = 1; size <= 3; ++size) {
        if (size != given) start.pools[robot] += Pool(Piece::of(colour, size));
      }
    }
  }
  return {Setup(readings, precedence, robots, goals), start};
}

Scenario next_scenario(const Setup& setup, const State& end) {
  ByColour<Goals> goals;
  for (const Colour robot : setup.robots()) {
    goals[robot].assign(setup.goals(robot).begin() + end.reached[robot], setup.goals(robot).end());
  }
  return {Setup(setup.readings(), setup.precedence(), setup.robots(), goals),
          State{end.board, end.pools}};
}

}  // namespace solve::rambots
