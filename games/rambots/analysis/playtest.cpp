#include "games/rambots/analysis/playtest.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "games/rambots/notation.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/error.hpp"

namespace solve::rambots {
namespace {

/// Over many rounds, one pool may gather every copy of a piece.
void check_copies(const Scenario& scenario) {
  for (int kind = 0; kind < piece_kinds; ++kind) {
    const Piece piece = Piece::at(kind);
    std::int64_t copies = 0;
    for (const Colour robot : scenario.setup.robots()) {
      copies += scenario.start.pools[robot].count(piece) +
                std::ranges::count(scenario.setup.goals(robot), piece);
    }
    if (copies > Pool::capacity) {
      throw InputError("the pools and goals hold " + std::to_string(copies) + " copies of " +
                       name_of(piece) + ", and a playtest takes at most " +
                       std::to_string(Pool::capacity));
    }
  }
}

Program random_program(std::vector<Piece>& pieces, Random& random) {
  Program program;
  for (std::size_t i = 0; i < std::min<std::size_t>(max_actions, pieces.size()); ++i) {
    const std::uint64_t draw = random.below((pieces.size() - i) * headings.size());
    std::swap(pieces[i], pieces[i + draw / headings.size()]);
    program.push({pieces[i], headings[draw % headings.size()]});
  }
  return program;
}

int promise(const Scenario& scenario, Colour robot, const Program& program) {
  const Setup& setup = scenario.setup;
  Programs programs;
  programs[robot] = program;
  const State end = play_round(setup, scenario.start, programs);
  if (setup.winner(end.reached)) return std::numeric_limits<int>::max();
  const Thing sought = beacon(setup.goals(robot)[end.reached[robot]].colour());
  const Cell own = end.board.cell(robot);
  const Cell target = end.board.cell(sought);
  const int distance = std::abs(own % 8 - target % 8) + std::abs(own / 8 - target / 8);
  // A distance is under 16.
  return 32 * end.reached[robot] + (end.board.is_upright(sought) ? 16 : 0) - distance;
}

Program choose(const PlaytestPlan& plan, const Scenario& scenario, Colour robot, Random& random) {
  const Pool pool = scenario.start.pools[robot];
  std::vector<Piece> pieces;
  for (const int kind : EachBit(pool.kinds())) {
    pieces.insert(pieces.end(), pool.count(Piece::at(kind)), Piece::at(kind));
  }
  Program best = random_program(pieces, random);
  if (plan.player == Player::random) return best;
  int best_promise = promise(scenario, robot, best);
  for (int i = 1; i < plan.tries; ++i) {
    const Program program = random_program(pieces, random);
    const int its_promise = promise(scenario, robot, program);
    if (its_promise > best_promise) best = program;
    best_promise = std::max(best_promise, its_promise);
  }
  return best;
}

std::optional<GameRecord> play_game(const PlaytestPlan& plan, std::uint64_t number,
                                    const Budget& budget) {
  Random random(plan.seed, number);
  Scenario scenario =
      plan.start ? *plan.start : starting_scenario(plan.players, plan.readings, random);
  GameRecord record{.winner = {}, .precedence = scenario.setup.precedence()};
  while (record.rounds < plan.most_rounds) {
    if (budget.expired()) return std::nullopt;
    for (const Colour robot : scenario.setup.robots()) {
      scenario.programs[robot] = choose(plan, scenario, robot, random);
    }
    const State end = play_round(scenario.setup, scenario.start, scenario.programs);
    ++record.rounds;
    record.winner = scenario.setup.winner(end.reached);
    if (record.winner) break;
    scenario = next_scenario(scenario.setup, end);
  }
  return record;
}

}  // namespace

std::vector<GameRecord> play_games(const PlaytestPlan& plan, const Budget& budget) {
  if (plan.start) check_copies(*plan.start);
  std::vector<GameRecord> records;
  const std::uint64_t batch = 64 * thread_count();
  while (records.size() < plan.games) {
    std::vector<std::optional<GameRecord>> played(std::min(batch, plan.games - records.size()));
    parallel_each(played.size(), [&](std::uint64_t i) {
      played[i] = play_game(plan, records.size() + i, budget);
    });
    // Games past a gap are dropped, or short games would be favoured.
    for (const auto& record : played) {
      if (!record && records.empty()) budget.check();
      if (!record) return records;
      records.push_back(*record);
    }
    budget.report("playing", records.size(), plan.games);
  }
  return records;
}

}  // namespace solve::rambots
