#include "games/rambots/analysis/equilibrium.hpp"

#include "solver/error.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

constexpr int default_actions = 3;

Exit solve_equilibrium(Request& request) {
  const Arguments& arguments = request.arguments();
  const auto actions = static_cast<int>(
      arguments.integer("actions", 0, rambots::max_actions).value_or(default_actions));
  const auto rounds =
      static_cast<int>(arguments.integer("rounds", 1, rambots::most_rounds_solved).value_or(1));
  const ScenarioFile file = load_scenario(request);
  const EquilibriumResult result{
      file, actions, rounds, arguments.has("matrix"),
      solve_rounds(file.scenario, actions, rounds, request.timed_budget(rambots_default_seconds))};
  if (request.format() == ".nfg" && result.found.strategies[matrix::column_side].empty()) {
    throw ResourceError("not one payoff was found to export; raise --time or --memory");
  }
  request.answer(equilibrium_json(result), [&] { return equilibrium_text(result); },
                 {{".nfg", [&] { return equilibrium_nfg(result); }},
                  {".csv", [&] { return equilibrium_csv(result); }}});
  return Exit::answered;
}

}  // namespace

Action rambots_equilibrium_action() {
  return {.name = "equilibrium",
          .summary = "Solve two-player rounds: the value and both mixed strategies, certified",
          .order = 14,
          .examples = {"solve rambots equilibrium round.json --actions 3",
                       "solve rambots equilibrium round.json --actions 1 --rounds 2",
                       "solve rambots equilibrium round.json -o round.nfg"},
          .flags = {{"actions", "N",
                     with_default("the most actions a side in a round", default_actions)},
                    {"rounds", "N",
                     with_default(fmt::format("count the goals of this many rounds, up to {}",
                                              rambots::most_rounds_solved),
                                  1)},
                    {"matrix", "", "show the restricted game; -o FILE.nfg exports it"}},
          .operand = scenario_operand(),
          .applies = is_any_game,
          .run = solve_equilibrium,
          .formats = {".nfg", ".csv"}};
}

}  // namespace solve::tools
