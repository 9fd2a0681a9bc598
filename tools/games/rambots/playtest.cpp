#include "solver/error.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::PlaytestPlan;
using rambots::Policy;
using rambots::policy_names;

Flags plan_flags() {
  const PlaytestPlan defaults{};
  return {{"games", "N", with_default("how many games", defaults.games)},
          seed_flag(),
          players_flag(),
          {"policy", "NAME", with_default("how the players program", name_of(defaults.policy)),
           policy_names()},
          {"baseline", "NAME", "one seat in turn plays --policy, and the others play this",
           policy_names()},
          {"tries", "N",
           with_default("how many random programs a greedy player compares", defaults.tries)},
          {"max-rounds", "N",
           with_default("a game is left unfinished after this many rounds", defaults.most_rounds)}};
}

PlaytestPlan plan_of(const Rules& rules, const Arguments& arguments) {
  PlaytestPlan plan{rambots::Readings::of(rules), players_of(arguments)};
  plan.policy = chosen<Policy>(arguments, "policy", policy_names()).value_or(plan.policy);
  plan.baseline = chosen<Policy>(arguments, "baseline", policy_names());
  if (arguments.has("tries") && !plan.has_greedy_player()) {
    throw InputError("--tries has no effect without a greedy player");
  }
  plan.tries = arguments.integer("tries", 1, 100'000).value_or(plan.tries);
  plan.most_rounds = arguments.integer("max-rounds", 1, 1'000'000).value_or(plan.most_rounds);
  plan.games = arguments.integer("games", 1, 10'000'000).value_or(plan.games);
  plan.seed = seed_of(arguments);
  return plan;
}

Exit playtest(Request& request) {
  const Arguments& arguments = request.arguments();
  RobotMatchResult result{request.rules(), {}, plan_of(request.rules(), arguments), 0, {}};
  if (arguments.has("scenario")) {
    if (arguments.has("players")) throw InputError("--players: the scenario fixes the robots");
    const ScenarioFile& file = result.file.emplace(load_scenario(request));
    result.rules = file.rules;
    result.plan.start = file.scenario;
    result.plan.players = static_cast<int>(file.scenario.setup.robots().size());
  }
  const rambots::PlaytestTally tally = play_games(result.plan, request.budget());
  result.games = tally.games;
  result.figures = figures_of(result.plan, tally);
  request.answer(robot_match_json(result), [&] { return robot_match_text(result); },
                 {{".csv", [&] { return robot_match_csv(result); }}});
  return Exit::answered;
}

PlaytestResult played_games(const Rules& rules, const Arguments& arguments, const Budget& budget) {
  const PlaytestPlan plan = plan_of(rules, arguments);
  const rambots::PlaytestTally tally = play_games(plan, budget);
  if (tally.games == 0) budget.check();
  return {tally.games, tally.games == plan.games, figures_of(plan, tally)};
}

}  // namespace

Playtester rambots_playtester() {
  return {plan_flags(), rambots::playtest_figure_names(), played_games,
          [](const Arguments& arguments) { plan_of(Rules(rambots::info().options), arguments); }};
}

Action rambots_playtest_action() {
  return {
      .name = "playtest",
      .summary = "Play seeded games between computer players: has a seat or a colour an edge?",
      .order = 15,
      .examples = {"solve rambots playtest --players 3 --games 2000 --seed 1",
                   "solve rambots playtest --policy planner --baseline greedy --games 100"},
      .flags = plan_flags() + Flags{{"scenario", "FILE", "start every game from this scenario"}},
      .applies = is_any_game,
      .run = playtest,
      .formats = {".csv"}};
}

}  // namespace solve::tools
