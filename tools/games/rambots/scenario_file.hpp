// Scenario files, read and written. schemas/scenario.schema.json describes their plain form.
#pragma once

#include <string>

#include "games/rambots/scenario.hpp"
#include "tools/format/json_fwd.hpp"
#include "tools/input/document.hpp"

namespace solve::tools {

struct ScenarioFile {
  rambots::Scenario scenario;
  /// The readings of the scenario's setup.
  Rules rules;
  /// The user's title for it, or empty.
  std::string name{};
};

/// The options that were set in `overrides` beat the file's. Throws InputError, naming the place.
ScenarioFile read_scenario(const Node& root, const Rules& overrides);

/// Throws InputError if there are too many actions, or the pool cannot supply them.
rambots::Program checked_program(const std::vector<rambots::Action>& actions, rambots::Pool pool);

/// A file that read_scenario takes.
Json scenario_json(const ScenarioFile& file);
/// `bots` and `beacons`, as in a scenario.
Json state_json(const rambots::Setup& setup, const rambots::State& state);
/// Each robot's actions.
Json programs_json(const rambots::Setup& setup, const rambots::Programs& programs);

}  // namespace solve::tools
