#include "tools/games/rambots/actions.hpp"

#include <limits>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {
namespace {

constexpr int default_robots = 2;
constexpr int default_seed = 1;

}  // namespace

Flag scenario_operand() { return {"scenario", "FILE", "a scenario file, or - for standard input"}; }

Flag program_flag() {
  return {.name = "program",
          .value = "ROBOT=ACTIONS",
          .help = "replaces a robot's program, as in red=\"g2N r1?\"",
          .repeats = true};
}

Flag players_flag() {
  return {"players", "N", with_default("how many robots, from 2 to 4", default_robots)};
}

Flag seed_flag() {
  return {"seed", "N", with_default("the same seed gives the same result", default_seed)};
}

int players_of(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("players", 2, 4).value_or(default_robots));
}

std::uint64_t seed_of(const Arguments& arguments) {
  return arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max())
      .value_or(default_seed);
}

rambots::Colour named_robot(const rambots::Setup& setup, std::string_view text,
                            std::string_view flag) {
  const std::string word = lower_case(trimmed(text));
  std::vector<std::string> names;
  for (const rambots::Colour robot : setup.robots()) {
    names.push_back(name_of(robot));
    if (word == names.back() || word == names.back().substr(0, 1)) return robot;
  }
  throw InputError(fmt::format("--{}: the scenario has no robot {}; choose {}", flag,
                               in_quotes(text), listed(names)));
}

ScenarioFile load_scenario(const Request& request) {
  const Arguments& arguments = request.arguments();
  ScenarioFile file =
      read_scenario(Document::read(arguments.text("scenario").value()), request.rules());
  rambots::Scenario& scenario = file.scenario;
  rambots::ByColour<bool> replaced{};
  for (const std::string& text : arguments.texts("program")) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      throw InputError("--program takes ROBOT=ACTIONS, as in red=g2N,r1S, not " + in_quotes(text));
    }
    const auto robot = named_robot(scenario.setup, text.substr(0, equals), "program");
    try {
      if (std::exchange(replaced[robot], true)) throw InputError("it is given twice");
      scenario.programs[robot] = checked_program(rambots::parse_actions(text.substr(equals + 1)),
                                                 scenario.start.pools[robot]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--program {}: {}", name_of(robot), error.what()));
    }
  }
  return file;
}

}  // namespace solve::tools
