#include "tools/games/rambots/resolve.hpp"

#include "games/rambots/notation.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/file.hpp"
#include "solver/error.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"

namespace solve::tools {
namespace {

using rambots::cell_name;
using rambots::Colour;
using rambots::Event;

Json thing_json(rambots::Thing thing) {
  if (thing == Event::nothing) return nullptr;
  return {{"kind", rambots::is_robot(thing) ? "robot" : "beacon"},
          {"colour", name_of(rambots::colour_of(thing))}};
}

Json event_json(const Event& event) {
  constexpr std::array names = {"idle", "turn",    "move", "ram",  "goal",  "win",
                                "push", "blocked", "beam", "pull", "stand", "steal"};
  Json json = {{"event", names[event.kind]}};
  if (event.kind == Event::beam) json["colour"] = name_of(event.piece.colour());
  if (event.kind == Event::beam || event.thing != Event::nothing) {
    json["thing"] = thing_json(event.thing);
  }
  switch (event.kind) {
    case Event::move:
    case Event::push:
    case Event::pull:
      json["from"] = cell_name(event.from);
      json["to"] = cell_name(event.to);
      break;
    case Event::ram:
    case Event::beam:
    case Event::stand:
      if (event.thing != Event::nothing) json["at"] = cell_name(event.from);
      break;
    case Event::goal:
    case Event::steal:
      json["piece"] = event.piece.is_hidden() ? Json() : Json(name_of(event.piece));
      break;
    default:
      break;
  }
  if (event.kind == Event::turn || (event.kind == Event::ram && rambots::is_robot(event.thing))) {
    json["facing"] = name_of(event.heading);
  }
  return json;
}

Json step_json(const rambots::Setup& setup, const rambots::Step& step) {
  constexpr std::array deciders = {"alone", "slot", "size", "piece-colour", "robot-colour"};
  Json json = {{"robot", name_of(step.robot)},
               {"action", name_of(step.action)},
               {"decided_by", deciders[static_cast<int>(step.decider)]},
               {"rival", nullptr}};
  if (step.rival) {
    json["rival"] = {{"robot", name_of(step.rival->robot)},
                     {"action", name_of(step.rival->action)}};
  }
  for (const Event& event : step.events) json["events"].push_back(event_json(event));
  json["state"] = state_json(setup, step.after);
  return json;
}

std::string next_file_text(const ScenarioFile& file) {
  const rambots::Scenario& scenario = file.scenario;
  const rambots::State end = play_round(scenario.setup, scenario.start, scenario.programs);
  return readable_json(scenario_json({next_scenario(scenario.setup, end), file.rules, file.name}));
}

Exit resolve(Request& request) {
  const ScenarioFile file = load_scenario(request);
  const Json result = resolve_result(file);
  const auto next = request.arguments().text("next");
  const bool shares_output = next == "-" && request.arguments().text("output").value_or("-") == "-";
  if (next) {
    Output output(next);
    output.write(next_file_text(file));
    output.commit();
  }
  if (!shares_output) request.answer(result, resolve_text);
  return Exit::answered;
}

}  // namespace

Json resolve_result(const ScenarioFile& file) {
  const rambots::Scenario& scenario = file.scenario;
  const rambots::Setup& setup = scenario.setup;
  for (const Colour robot : setup.robots()) {
    if (scenario.programs[robot].has_hidden()) {
      throw InputError("programs." + name_of(robot) +
                       " has a hidden action (?); fill it in, or use tree or best");
    }
  }
  const auto steps = narrate_round(setup, scenario.start, scenario.programs);
  const rambots::State& end = steps.empty() ? scenario.start : steps.back().after;
  const auto winner = setup.winner(end.reached);

  Json result = scenario_result(file);
  put_engine(result, "resolver");
  result["order"] = Json::array();
  for (const auto& step : steps) {
    result["order"].push_back(Json::array({name_of(step.robot), name_of(step.action)}));
  }
  result["winner"] = winner ? Json(name_of(*winner)) : Json();
  for (const Colour robot : setup.robots()) {
    result["payoffs"][name_of(robot)] = setup.payoff(robot, end.reached);
  }
  result["final"] = state_json(setup, end);
  result["steps"] = Json::array();
  for (const auto& step : steps) result["steps"].push_back(step_json(setup, step));
  return result;
}

Action rambots_resolve_action() {
  return {
      .name = "resolve",
      .summary = "Play a scenario's round, step by step",
      .order = 11,
      .examples = {"solve rambots resolve round.json",
                   "solve rambots resolve round.json --program red=g3N,r1W --next round2.json"},
      .flags = {program_flag(),
                {"next", "FILE", "also write the next round's scenario; with -, print only that"}},
      .operand = scenario_operand(),
      .applies = is_any_game,
      .run = resolve};
}

}  // namespace solve::tools
