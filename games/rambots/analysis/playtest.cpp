#include "games/rambots/analysis/playtest.hpp"

#include <algorithm>

#include "games/rambots/notation.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"

namespace solve::rambots {
namespace {

struct GameRecord {
  Setup setup;
  Colour challenger;
  /// Nobody, if the game ran out of rounds.
  std::optional<Colour> winner{};
  int rounds = 0;
};

/// Nothing if time ran out.
std::optional<GameRecord> play_game(const PlaytestPlan& plan, std::uint64_t number,
                                    const Budget& budget) {
  Random random(plan.seed, number);
  Scenario scenario =
      plan.start ? *plan.start : starting_scenario(plan.players, plan.readings, random);
  const Robots robots = scenario.setup.robots();
  GameRecord record{scenario.setup, robots[number % robots.size()]};
  Policies policies;
  policies.fill(plan.baseline.value_or(plan.policy));
  policies[record.challenger] = plan.policy;
  while (record.rounds < plan.most_rounds) {
    if (budget.expired()) return std::nullopt;
    const Programs programs =
        computer_programs(scenario.setup, scenario.start, policies, plan.tries, random);
    const State end = play_round(scenario.setup, scenario.start, programs);
    ++record.rounds;
    record.winner = scenario.setup.winner(end.reached);
    if (record.winner) break;
    scenario = next_scenario(scenario.setup, end);
  }
  return record;
}

void add_game(PlaytestTally& tally, const GameRecord& game) {
  ++tally.games;
  if (!game.winner) return;
  ++tally.rounds[game.rounds];
  const auto add = [&](WinShare& share, Colour holder) {
    share.games += game.setup.has_robot(holder) ? 1 : 0;
    share.wins += game.winner == holder ? 1 : 0;
  };
  add(tally.challenger, game.challenger);
  for (int i = 0; i < 4; ++i) {
    add(tally.by_seat[i], colours[i]);
    add(tally.by_place[i], game.setup.precedence()[i]);
  }
}

/// The shares of wins with their names.
std::vector<std::pair<std::string, WinShare>> named_shares(const PlaytestTally& tally) {
  std::vector<std::pair<std::string, WinShare>> shares = {{"policy_wins", tally.challenger}};
  for (const Colour robot : colours) {
    shares.emplace_back(name_of(robot) + "_wins", tally.by_seat[robot]);
  }
  for (int place = 0; place < 4; ++place) {
    shares.emplace_back("precedence_" + std::to_string(place + 1) + "_wins", tally.by_place[place]);
  }
  return shares;
}

}  // namespace

PlaytestTally play_games(const PlaytestPlan& plan, const Budget& budget) {
  if (plan.start) require_room_in_pools(*plan.start);
  PlaytestTally tally;
  while (tally.games < plan.games) {
    // Batches grow, so that few games are lost when time runs out early.
    const std::uint64_t batch = std::clamp<std::uint64_t>(tally.games / 4, thread_count(), 1024);
    std::vector<std::optional<GameRecord>> played(std::min(batch, plan.games - tally.games));
    parallel_each(played.size(),
                  [&](std::uint64_t i) { played[i] = play_game(plan, tally.games + i, budget); });
    // Games past a gap are dropped, or short games would be favoured.
    for (const auto& record : played) {
      if (!record && tally.games == 0) budget.check();
      if (!record) return tally;
      add_game(tally, *record);
    }
    budget.report("playing", tally.games, plan.games);
  }
  return tally;
}

std::vector<std::string> playtest_figure_names() {
  std::vector<std::string> names;
  for (const auto& [name, share] : named_shares({})) names.push_back(name);
  names.insert(names.end(), {"unfinished", "rounds"});
  return names;
}

NamedEstimates figures_of(const PlaytestPlan& plan, const PlaytestTally& tally) {
  PlaytestTally shown = tally;
  if (!plan.baseline) shown.challenger = {};
  NamedEstimates figures;
  for (const auto& [name, share] : named_shares(shown)) {
    if (share.games > 0) figures.emplace_back(name, share_estimate(share.wins, share.games));
  }
  const Estimate length = mean_estimate(tally.rounds, 1, plan.most_rounds);
  figures.emplace_back("unfinished", share_estimate(tally.games - length.samples, tally.games));
  if (length.samples > 1) figures.emplace_back("rounds", length);
  return figures;
}

}  // namespace solve::rambots
