#include "games/rambots/analysis/playtest.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;
using rambots::GameRecord;
using rambots::PlaytestPlan;

std::string seat_figure(Colour robot) { return name_of(robot) + "_wins"; }
std::string place_figure(int rank) { return fmt::format("precedence_{}_wins", rank + 1); }

Flags plan_flags() {
  const PlaytestPlan defaults{};
  return {{"games", "N", with_default("how many games", defaults.games)},
          seed_flag(),
          players_flag(),
          {"policy", "NAME", "how every player programs (default: greedy)", {"greedy", "random"}},
          {"tries", "N",
           with_default("how many random programs a greedy player compares", defaults.tries)},
          {"max-rounds", "N",
           with_default("a game is left unfinished after this many rounds", defaults.most_rounds)}};
}

PlaytestPlan plan_of(const Rules& rules, const Arguments& arguments) {
  PlaytestPlan plan{rambots::Readings::of(rules), players_of(arguments)};
  if (arguments.text("policy") == "random") plan.player = rambots::Player::random;
  plan.tries = arguments.integer("tries", 1, 100'000).value_or(plan.tries);
  plan.most_rounds = arguments.integer("max-rounds", 1, 1'000'000).value_or(plan.most_rounds);
  plan.games = arguments.integer("games", 1, 10'000'000).value_or(plan.games);
  plan.seed = seed_of(arguments);
  return plan;
}

/// A share of wins is taken over the finished games in which a robot had that seat or place.
NamedEstimates figures_of(const PlaytestPlan& plan, const std::vector<GameRecord>& games) {
  const rambots::Robots robots =
      plan.start ? plan.start->setup.robots() : rambots::seats(plan.players);
  NamedEstimates figures;
  const auto add_share = [&](std::string name, auto holder_of) {
    std::uint64_t held = 0;
    std::uint64_t won = 0;
    for (const GameRecord& game : games) {
      if (!game.winner) continue;
      held += std::ranges::count(robots, holder_of(game));
      won += game.winner == holder_of(game) ? 1 : 0;
    }
    if (held > 0) figures.emplace_back(std::move(name), share_estimate(won, held));
  };
  for (const Colour robot : robots) {
    add_share(seat_figure(robot), [robot](const GameRecord& /*game*/) { return robot; });
  }
  for (int rank = 0; rank < 4; ++rank) {
    add_share(place_figure(rank), [rank](const GameRecord& game) { return game.precedence[rank]; });
  }
  Histogram rounds;
  for (const GameRecord& game : games) {
    if (game.winner) ++rounds[game.rounds];
  }
  const Estimate length = mean_estimate(rounds, 1, plan.most_rounds);
  figures.emplace_back("unfinished", share_estimate(games.size() - length.samples, games.size()));
  if (length.samples > 1) figures.emplace_back("rounds", length);
  return figures;
}

std::string playtest_text(const Json& result) {
  const double fair = 1 / result.at("players").get<double>();
  std::vector<Row> rows = {{"figure", "estimate (95% interval)", "games", ""}};
  for (const auto& [name, figure] : result.at("estimates").items()) {
    const bool is_wins = name.ends_with("_wins");
    rows.push_back({name, estimate_text(figure, name != "rounds"),
                    scalar_text(figure.at("samples")),
                    is_wins && figure.at("low") > fair    ? "above a fair share"
                    : is_wins && figure.at("high") < fair ? "below a fair share"
                                                          : ""});
  }
  return fmt::format(
      "{}{}\n{}\n{}{}",
      wrapped(fmt::format("{} between {} {} players, from seed {}.",
                          counted(result.at("games").get<std::uint64_t>(), "game"),
                          scalar_text(result.at("players")), scalar_text(result.at("policy")),
                          scalar_text(result.at("seed")))),
      result.at("complete") == true ? "" : "Time ran out before the rest were played.\n",
      text_table(rows),
      wrapped("Wins are shares of the finished games, by seat and by the place of the robot's "
              "colour in the precedence stack (1 is the top). A fair share is " +
              percent(fair) +
              ", and one interval in twenty misses it by chance. These are estimates for simple "
              "players, not values."),
      rules_text(result));
}

Exit playtest(Request& request) {
  const Arguments& arguments = request.arguments();
  PlaytestPlan plan = plan_of(request.rules(), arguments);
  Json result = new_result(rambots::info(), request.rules());
  if (arguments.has("scenario")) {
    if (arguments.has("players")) throw InputError("--players: the scenario fixes the robots");
    const ScenarioFile file = load_scenario(request);
    result = scenario_result(file);
    plan.start = file.scenario;
    plan.players = static_cast<int>(file.scenario.setup.robots().size());
  }
  const std::vector<GameRecord> games = play_games(plan, request.budget());
  put_engine(result, "playtest", games.size() == plan.games);
  result["games"] = games.size();
  result["seed"] = count_json(plan.seed);
  result["players"] = plan.players;
  result["policy"] = arguments.text("policy").value_or("greedy");
  result["tries"] = plan.player == rambots::Player::greedy ? plan.tries : 1;
  result["max_rounds"] = plan.most_rounds;
  for (const auto& [name, figure] : figures_of(plan, games)) {
    result["estimates"][name] = estimate_json(figure);
  }
  request.answer(result, playtest_text);
  return Exit::answered;
}

}  // namespace

Playtester rambots_playtester() {
  Playtester tester{
      plan_flags(), {}, [](const Rules& rules, const Arguments& arguments, const Budget& budget) {
        const PlaytestPlan plan = plan_of(rules, arguments);
        const std::vector<GameRecord> games = play_games(plan, budget);
        // Bare figures cannot say that games are missing, and a verdict must not hang on the clock.
        if (games.size() < plan.games) budget.check();
        return figures_of(plan, games);
      }};
  tester.check = [](const Arguments& arguments) {
    plan_of(Rules(rambots::info().options), arguments);
  };
  for (const Colour robot : rambots::colours) tester.figures.push_back(seat_figure(robot));
  for (int rank = 0; rank < 4; ++rank) tester.figures.push_back(place_figure(rank));
  tester.figures.insert(tester.figures.end(), {"unfinished", "rounds"});
  return tester;
}

Action rambots_playtest_action() {
  return {
      .name = "playtest",
      .summary = "Play seeded games between simple players: has a seat or a colour an edge?",
      .order = 15,
      .examples = {"solve rambots playtest --players 3 --games 2000 --seed 1"},
      .flags = plan_flags() + Flags{{"scenario", "FILE", "start every game from this scenario"}},
      .applies = is_any_game,
      .run = playtest};
}

}  // namespace solve::tools
