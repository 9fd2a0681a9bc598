// RAMbots' report: one round replayed, and the tree of what hidden actions can do.
#include <algorithm>

#include "solver/error.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"
#include "tools/report/page.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;
using rambots::Program;

constexpr std::size_t default_nodes = 1000;
constexpr int most_nodes_in_a_page = 20'000;
/// A page is written in one go, and this many pieces in all its nodes take under a second.
constexpr std::uint64_t most_pieces_in_a_page = 1'200'000;

/// A scenario with no programs would give an empty page: it gets one hidden action a robot.
ScenarioFile with_first_actions_hidden(ScenarioFile file) {
  for (const Colour robot : file.scenario.setup.robots()) {
    if (file.scenario.start.pools[robot].size() > 0) file.scenario.programs[robot].push({});
  }
  return file;
}

/// Known programs have a tree of one node, so this hides the way that each one's last piece lies.
ScenarioFile with_last_headings_hidden(ScenarioFile file) {
  for (Program& program : file.scenario.programs) {
    if (program.length > 0) program.actions[program.length - 1].heading = rambots::hidden_heading;
  }
  return file;
}

ScenarioFile filled_at_random(ScenarioFile file, Random random) {
  for (const Colour robot : file.scenario.setup.robots()) {
    Program& program = file.scenario.programs[robot];
    for (int slot = 0; slot < program.length; ++slot) {
      if (!program.actions[slot].is_hidden()) continue;
      const auto choices = rambots::Choices::filling(program, file.scenario.start.pools[robot]);
      const auto options = choices.options(slot);
      program.actions[slot] = random.pick(options).action;
    }
  }
  return file;
}

NodeLimit page_limit(const Arguments& arguments, const rambots::Scenario& scenario) {
  const std::uint64_t pieces = pieces_in_play(scenario);
  const auto most = std::min<std::int64_t>(most_nodes_in_a_page, most_pieces_in_a_page / pieces);
  // Measured, for a node as JSON and in the text of the page.
  return {arguments.integer("nodes", 1, most), default_nodes, 24'000 + 200 * pieces};
}

Exit report(Request& request) {
  using enum RoundReport::Hidden;
  require_a_place_for_the_page(request);
  const Arguments& arguments = request.arguments();
  const ScenarioFile given = load_scenario(request);
  const bool is_empty = given.scenario.programs == rambots::Programs{};
  const ScenarioFile file = is_empty ? with_first_actions_hidden(given) : given;
  const bool is_known = std::ranges::none_of(file.scenario.programs, &Program::has_hidden);
  if (is_known && arguments.has("seed")) {
    throw InputError("--seed has no effect here: it fills hidden actions, and there are none");
  }
  const Budget budget = request.timed_budget(rambots_default_seconds);
  const RoundReport result{given,
                           is_known   ? last_headings
                           : is_empty ? first_actions
                                      : as_given,
                           resolved_round(filled_at_random(file, Random(seed_of(arguments)))),
                           unfolded_tree(is_known ? with_last_headings_hidden(file) : file,
                                         page_limit(arguments, file.scenario), budget)};
  answer_with_page(request, round_report_json(result, budget));
  return Exit::answered;
}

}  // namespace

void add_rambots_report(GameEntry& entry) {
  entry.actions.push_back(
      {.name = "report",
       .summary = "Write a web page that replays a scenario's round and unfolds its tree",
       .order = 35,
       .examples = {"solve rambots report round.json -o round.html",
                    "solve rambots report round.json --program \"red=g2N ?\" -o round.html"},
       .flags = {program_flag(),
                 {"nodes", "N", with_default("nodes of the tree to embed", default_nodes)},
                 seed_flag()},
       .operand = scenario_operand(),
       .applies = is_any_game,
       .run = report,
       .plain_format = ".html"});
}

}  // namespace solve::tools
