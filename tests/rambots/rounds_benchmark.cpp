// Plays two-player rounds of five random actions a side from a starting scenario, on one thread.
// Prints how many, and the goals reached in them.
#include <cstdio>

#include "games/rambots/round.hpp"
#include "tests/rambots/random_scenario.hpp"

int main() {
  using namespace solve::rambots;
  // Too many pairs for a branch predictor to learn.
  constexpr int programs_a_side = 1 << 16;
  constexpr int rounds = 20'000'000;

  solve::Random random(1);
  const Scenario scenario = starting_scenario(2, {}, random);
  ByColour<std::vector<Program>> lists;
  for (const Colour robot : scenario.setup.robots()) {
    std::vector<int> kinds;
    for (const int kind : solve::EachBit(scenario.start.pools[robot].kinds()))
      kinds.push_back(kind);
    lists[robot].resize(programs_a_side);
    for (Program& program : lists[robot]) {
      kinds = shuffled(kinds, random);
      for (int i = 0; i < max_actions; ++i)
        program.push({Piece::at(kinds[i]), random.pick(headings)});
    }
  }

  int goals = 0;
  Programs programs;
  for (int round = 0; round < rounds; ++round) {
    programs[red] = lists[red][round % programs_a_side];
    programs[green] = lists[green][round % (programs_a_side - 1)];
    const State end = play_round(scenario.setup, scenario.start, programs);
    goals += end.reached[red] + end.reached[green];
  }
  std::printf("%d %d\n", rounds, goals);
}
