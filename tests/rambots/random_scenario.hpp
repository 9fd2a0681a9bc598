#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/random.hpp"

namespace solve::rambots {

struct Crowd {
  int robots = 2;
  /// All things stand in a square of this side, so that they meet.
  int side = 4;
  int pool_size = 8;
  /// The chance that a piece is made red, for its beam.
  double red_share = 0.2;
};

template <class Items>
Items shuffled(Items items, Random& random) {
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random.below(i)]);
  return items;
}

/// Any readings, postures and goals, and known programs of any length.
inline Scenario random_scenario(const Crowd& crowd, Random& random) {
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  const auto piece = [&] { return Piece::at(below(random.chance(crowd.red_share) ? 3 : 12)); };
  const Readings readings{Order(below(2)),   Ram(below(2)),   Fall(below(2)),
                          Reverse(below(2)), Steal(below(2)), Spent(below(2))};
  std::vector<int> places(crowd.side * crowd.side);
  std::iota(places.begin(), places.end(), 0);
  places = shuffled(places, random);
  const int row = below(9 - crowd.side);
  const Cell corner = 8 * row + below(9 - crowd.side);

  State start;
  const auto place = [&](Thing thing) {
    start.board.put(thing, corner + 8 * (places[thing] / crowd.side) + places[thing] % crowd.side);
    start.board.pose(thing, random.chance(0.5) ? upright : headings[below(4)]);
  };
  Robots robots;
  ByColour<Goals> goals;
  Programs programs;
  for (const Colour colour : shuffled(colours, random)) {
    place(beacon(colour));
    if (std::ssize(robots) == crowd.robots) continue;
    robots.push_back(colour);
    place(colour);
    for (int count = 1 + below(3); count > 0; --count) goals[colour].push_back(piece());
    const int length = below(max_actions + 1);
    for (int i = 0; i < crowd.pool_size; ++i) {
      const Piece drawn = piece();
      start.pools[colour] += Pool(drawn);
      if (i < length) programs[colour].push({drawn, random.pick(headings)});
    }
  }
  return {Setup(readings, shuffled(colours, random), robots, goals), start, programs};
}

inline Choices choices_of(const Scenario& scenario, Colour robot) {
  return Choices::filling(scenario.programs[robot], scenario.start.pools[robot]);
}

/// Hides random actions, as long as the combinations stay within `most`.
inline void hide_actions(Scenario& scenario, std::uint64_t most, Random& random) {
  for (int attempt = 0; attempt < 12; ++attempt) {
    Scenario hidden = scenario;
    Program& program = hidden.programs[random.pick(hidden.setup.robots())];
    if (program.length == 0) continue;
    Action& action = program.actions[random.below(program.length)];
    action = random.chance(0.8) ? Action{} : Action{action.piece};
    std::uint64_t combinations = 1;
    for (const Colour robot : colours) combinations *= choices_of(hidden, robot).count();
    if (combinations <= most) scenario = hidden;
  }
}

/// Brute force: every combination of the listed programs.
inline void for_each_profile(const ByColour<std::vector<Program>>& lists,
                             const std::function<void(const Programs&)>& visit) {
  for (const Program& a : lists[0]) {
    for (const Program& b : lists[1]) {
      for (const Program& c : lists[2]) {
        for (const Program& d : lists[3]) visit({a, b, c, d});
      }
    }
  }
}

inline ByColour<std::vector<Program>> all_fillings(const Scenario& scenario) {
  ByColour<std::vector<Program>> lists;
  for (const Colour robot : colours) lists[robot] = choices_of(scenario, robot).all();
  return lists;
}

}  // namespace solve::rambots
