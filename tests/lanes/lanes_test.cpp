#include "solver/retrograde/lanes/lanes.hpp"

#include <algorithm>
#include <numeric>

#include <doctest/doctest.h>

#include "solver/base/buffer.hpp"
#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/retrograde/cells.hpp"

namespace solve::lanes {
namespace {

using Cells = std::vector<std::uint8_t>;

LaneMap identity() {
  StateMap same;
  std::iota(same.begin(), same.end(), 0);
  return {same, same};
}

// State 0 ends the game, so only a mover may be brought to it.
Graph random_graph(Random& random) {
  Graph graph;
  graph.families = 1 + random.below(3);
  graph.members = 1 + random.below(3);
  for (int lane = 0; lane < lane_count; ++lane) {
    graph.lanes[lane] = lane % states == 0 ? Lane::unused : lane < states ? Lane::lost : Lane::open;
  }
  graph.maps.assign(4, identity());
  for (LaneMap& map : std::span(graph.maps).subspan(1)) {
    for (int state = 1; state < states; ++state) {
      map.mover[state] = random.below(states);
      map.opponent[state] = 1 + random.below(states - 1);
    }
  }
  const auto any_node = [&] {
    return static_cast<std::uint16_t>(random.below(graph.group_size()));
  };
  graph.wirings.resize(4);
  for (std::uint32_t family = 0; family < graph.families; ++family) {
    graph.wirings[0].push_back({static_cast<std::uint16_t>(family), any_node()});
    for (int wiring = 1; wiring < 4; ++wiring)
      graph.wirings[wiring].push_back({any_node(), any_node()});
  }
  constexpr std::uint32_t groups = 5;
  for (std::uint32_t group = 0; group < groups; ++group) {
    for (std::uint8_t wiring = 0; wiring < 4; ++wiring) {
      if (wiring != 0 && random.chance(0.3)) continue;
      graph.links.push_back({static_cast<std::uint32_t>(random.below(groups)), wiring,
                             static_cast<std::uint8_t>(random.below(4))});
    }
    graph.first_link.push_back(graph.links.size());
  }
  graph.finished.resize(groups * graph.group_size());
  for (std::uint8_t& finished : graph.finished) finished = random.chance(0.05) ? 1 : 0;
  return graph;
}

Outcome best_move(const Graph& graph, const std::vector<Outcome>& outcomes, std::size_t slot) {
  const std::size_t node = slot / lane_count % graph.group_size();
  Outcome best;
  for (const Link& link : graph.links_of(slot / lane_count / graph.group_size())) {
    const LaneMap& map = graph.maps[link.map];
    const int lane = lane_of(map.opponent[slot % lane_count / states], map.mover[slot % states]);
    for (const Wire wire : graph.wirings[link.wiring]) {
      const bool is_barred = node >= graph.families && wire.from == node;
      if (is_barred || wire.from % graph.families != node % graph.families) continue;
      const std::size_t target = link.target * graph.group_size() + wire.to;
      best = std::max(best, outcomes[target * lane_count + lane].for_mover());
    }
  }
  return best;
}

// Minimax to ever greater depths, one position at a time.
Cells solve_slowly(const Graph& graph) {
  std::vector<Outcome> outcomes(graph.finished.size() * lane_count, Outcome::draw());
  for (std::vector<Outcome> earlier; earlier != outcomes;) {
    earlier = outcomes;
    for (std::size_t slot = 0; slot < outcomes.size(); ++slot) {
      const Lane lane = graph.lanes[slot % lane_count];
      const bool is_over = lane == Lane::lost || graph.finished[slot / lane_count] != 0;
      outcomes[slot] = lane == Lane::unused ? Outcome()
                       : is_over            ? Outcome::loss(0)
                                            : best_move(graph, earlier, slot);
    }
  }
  Cells cells;
  for (const Outcome outcome : outcomes) cells.push_back(to_narrow(outcome));
  return cells;
}

Cells solved(const Graph& graph, const Budget& budget = {}) {
  const Buffer cells(graph.finished.size() * lane_count);
  solve(graph, cells.bytes(), budget);
  return {cells.data(), cells.data() + cells.size()};
}

// Node n moves to node n - 1, and node 0 has lost.
Graph chain(std::uint32_t length) {
  Graph graph;
  graph.families = graph.members = 1;
  graph.lanes.fill(Lane::open);
  graph.maps = {identity()};
  graph.wirings = {{{0, 0}}};
  for (std::uint32_t node = 0; node <= length; ++node) {
    if (node > 0) graph.links.push_back({node - 1, 0, 0});
    graph.first_link.push_back(graph.links.size());
    graph.finished.push_back(node == 0 ? 1 : 0);
  }
  return graph;
}

TEST_CASE("every processor path settles random graphs as minimax does") {
  const CpuPath usual = cpu_path();
  std::size_t draws = 0;
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Graph graph = random_graph(random);
    const Cells expected = solve_slowly(graph);
    draws += std::ranges::count(expected, narrow_draw);
    for (const CpuPath path : available_cpu_paths()) {
      use_cpu_path(path);
      with_threads(1 + seed % 3, [&] { CHECK(solved(graph) == expected); });
    }
  }
  use_cpu_path(usual);
  CHECK(draws > 0);
}

TEST_CASE("distances are exact up to the longest that a cell holds, and refused past it") {
  const Cells cells = solved(chain(max_narrow_distance));
  for (int distance = 0; distance <= max_narrow_distance; ++distance) {
    CHECK(from_narrow(cells[distance * lane_count + distance], CellFormat::odd_wins) ==
          Outcome::of(distance % 2 == 1 ? Value::win : Value::loss, distance));
  }
  CHECK_THROWS_AS(solved(chain(max_narrow_distance + 1)), ResourceError);
}

TEST_CASE("an expired budget stops the fixed point") {
  CHECK_THROWS_AS(solved(chain(3), Budget().within(0)), Stopped);
}

}  // namespace
}  // namespace solve::lanes
