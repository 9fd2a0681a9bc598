// `solve rambots` and `solve rambots new`: the start of a game.
#include <fmt/format.h>

#include "games/rambots/analysis/choices.hpp"
#include "solver/base/random.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

ScenarioFile starting_file(const Request& request) {
  Random random(seed_of(request.arguments()));
  return {starting_scenario(players_of(request.arguments()), rambots::Readings::of(request.rules()),
                            random),
          request.rules()};
}

std::string start_text(const ScenarioFile& file, std::uint64_t programs,
                       const Arguments& arguments) {
  // The scenario file carries these to the commands that read it.
  std::string flags = changed_rule_flags(file.rules);
  if (const auto players = arguments.text("players")) flags += " --players " + *players;
  const auto seed = arguments.text("seed");
  return fmt::format(
      "{}\n\n{}\n{}\n{}\n{}", emphasised("RAMbots: the start of a game"), scenario_text(file),
      wrapped("Each player picks one of " + big_count_text(programs) +
              " programs in secret, so the game is studied a few rounds at a time:"),
      text_table(
          {{"solve rambots new" + flags + (seed ? " --seed " + *seed : "") + " -o round.json",
            "write this scenario, to edit"},
           {"solve rambots resolve round.json", "what the programs do, step by step"},
           {"solve rambots tree round.json", "what can happen with hidden actions"},
           {"solve rambots best round.json", "one player's best programs"},
           {"solve rambots equilibrium round.json", "optimal mixed play for two"},
           {"solve rambots play" + flags, "a whole game, against the computer"},
           {"solve rambots playtest" + flags, "whether a seat or a colour has an edge"}}),
      rules_text(file.rules));
}

Exit summarise(Request& request) {
  const ScenarioFile file = starting_file(request);
  Json result = scenario_result(file);
  put_engine(result, no_engine);
  const rambots::Pool pool = file.scenario.start.pools[rambots::red];
  const std::uint64_t programs = rambots::Choices::up_to(rambots::max_actions, pool).count();
  result["programs"] = programs;
  request.answer(result, [&] { return start_text(file, programs, request.arguments()); });
  return Exit::answered;
}

Exit write_start(Request& request) {
  request.output().write(readable_json(scenario_json(starting_file(request))));
  request.output().commit();
  return Exit::answered;
}

}  // namespace

Action rambots_summary_action() {
  return {.name = "summary",
          .summary = "Show the start of a game, and what can be asked about a round",
          .order = 0,
          .examples = {"solve rambots", "solve rambots --players 4"},
          .flags = {players_flag(), seed_flag()},
          .applies = is_any_game,
          .run = summarise};
}

Action rambots_new_action() {
  return {.name = "new",
          .summary = "Write a starting scenario, to edit",
          .order = 10,
          .examples = {"solve rambots new --players 2 -o round.json"},
          .flags = {players_flag(), seed_flag()},
          .applies = is_any_game,
          .run = write_start,
          .plain_format = ".json"};
}

}  // namespace solve::tools
