#include "games/rambots/notation.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/scenario_file.hpp"

namespace solve::tools {

using namespace rambots;

Json state_json(const Setup& setup, const rambots::State& state) {
  Json json;
  for (const Colour robot : setup.robots()) {
    Json& bot = json["bots"][name_of(robot)];
    bot["at"] = cell_name(state.board.cell(robot));
    bot["facing"] = name_of(state.board.facing(robot));
    bot["goals"] = names_of_goals_left(setup, state, robot);
    bot["pool"] = names_of(state.pools[robot]);
  }
  for (const Colour colour : colours) {
    Json& one = json["beacons"][name_of(colour)];
    one["at"] = cell_name(state.board.cell(beacon(colour)));
    one["upright"] = state.board.is_upright(beacon(colour));
  }
  return json;
}

Json programs_json(const Setup& setup, const Programs& programs) {
  Json json;
  for (const Colour robot : setup.robots()) json[name_of(robot)] = names_of(programs[robot]);
  return json;
}

Json scenario_json(const ScenarioFile& file) {
  const Setup& setup = file.scenario.setup;
  Json json = new_result(info(), file.rules);
  if (!file.name.empty()) json["name"] = file.name;
  for (const Colour colour : setup.precedence()) json["precedence"].push_back(name_of(colour));
  json.update(state_json(setup, file.scenario.start));
  json["programs"] = programs_json(setup, file.scenario.programs);
  return json;
}

}  // namespace solve::tools
