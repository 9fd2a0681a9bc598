#include <algorithm>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/base/memory.hpp"
#include "solver/error.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::Against;
using rambots::BestQuestion;
using rambots::Choices;
using rambots::Colour;
using rambots::Scenario;

constexpr int default_top = 10;

/// Without --robot: the first with a hidden action, or else with no program, or else the first.
Colour chosen_robot(const Scenario& scenario, const Arguments& arguments) {
  if (const auto name = arguments.text("robot")) return named_robot(scenario.setup, *name, "robot");
  return *std::ranges::min_element(scenario.setup.robots(), {}, [&](Colour robot) {
    const rambots::Program& program = scenario.programs[robot];
    return program.has_hidden() ? 0 : program.length == 0 ? 1 : 2;
  });
}

/// By colour. A robot with no program may play any, unless the others are taken as written.
std::vector<Choices> choices_in(const Scenario& scenario, Colour robot, bool as_written,
                                const Arguments& arguments) {
  const auto actions = arguments.integer("actions", 0, rambots::max_actions);
  std::vector<Choices> choices;
  bool any_open = false;
  for (const Colour colour : rambots::colours) {
    const rambots::Program& program = scenario.programs[colour];
    if (as_written && colour != robot && program.has_hidden()) {
      throw InputError(
          "--against known: " + name_of(colour) +
          "'s program has a hidden action; fill it in, or choose worst, average or sampled");
    }
    const bool is_open =
        colour == robot ? !program.has_hidden()
                        : scenario.setup.has_robot(colour) && program.length == 0 && !as_written;
    any_open = any_open || is_open;
    const rambots::Pool pool = scenario.start.pools[colour];
    choices.push_back(is_open ? Choices::up_to(actions.value_or(rambots::max_actions), pool)
                              : Choices::filling(program, pool));
  }
  if (actions && !any_open) {
    throw InputError(
        "--actions has nothing to limit: the programs' hidden actions fix their lengths");
  }
  return choices;
}

Against default_against(const BestQuestion& question) {
  if (combinations_of_others(question) == 1) return Against::known;
  return is_worst_case_in_reach(question) ? Against::worst : Against::sampled;
}

BestQuestion question_of(const Scenario& scenario, const Arguments& arguments) {
  const Colour robot = chosen_robot(scenario, arguments);
  const auto against = chosen<Against>(arguments, "against", against_names);
  BestQuestion question{
      robot, choices_in(scenario, robot, against == Against::known, arguments), Against::known,
      static_cast<std::size_t>(arguments.integer("top", 1, 10'000).value_or(default_top))};
  question.against = against.value_or(default_against(question));
  const rambots::Program& own = scenario.programs[robot];
  if (own.length > 0 && !own.has_hidden()) question.written = own;
  return question;
}

rambots::Sampling sampling_of(const BestQuestion& question, const Arguments& arguments) {
  for (const char* flag : {"seed", "samples", "policy"}) {
    if (question.against == Against::sampled || !arguments.has(flag)) continue;
    throw InputError(
        fmt::format("--{} has no effect on an exact answer; add --against sampled", flag));
  }
  const rambots::Sampling defaults;
  return {chosen<rambots::Draw>(arguments, "policy", draw_names).value_or(defaults.draw),
          static_cast<std::uint64_t>(
              arguments.integer("samples", 2, 100'000).value_or(defaults.samples)),
          seed_of(arguments)};
}

rambots::BestAnswer answer_or_advice(const Scenario& scenario, const BestQuestion& question,
                                     const Budget& budget) {
  try {
    return with_shortage_reported([&] { return find_best_programs(scenario, question, budget); });
  } catch (const ResourceError& error) {
    if (was_interrupted()) throw;
    throw ResourceError(std::string(error.what()) +
                        ". To narrow the question, lower --actions, write fewer ?, or name a "
                        "hidden action's piece (g2?); or estimate it with --against sampled");
  }
}

Exit advise(Request& request) {
  const ScenarioFile file = load_scenario(request);
  const BestQuestion question = question_of(file.scenario, request.arguments());
  BestResult result{file, question, sampling_of(question, request.arguments()), {}};
  const Budget budget = request.timed_budget(rambots_default_seconds);
  if (question.against == Against::sampled) {
    result.answer = sample_programs(file.scenario, question, result.sampling, budget);
  } else {
    result.answer = answer_or_advice(file.scenario, question, budget);
  }
  request.answer(best_json(result), [&] { return best_text(result); },
                 {{".csv", [&] { return best_csv(result); }}});
  return Exit::answered;
}

}  // namespace

Action rambots_best_action() {
  return {
      .name = "best",
      .summary = "List one robot's best programs, with their payoffs",
      .order = 13,
      .examples = {"solve rambots best round.json --robot red",
                   "solve rambots best round.json --robot red --against worst --actions 3",
                   "solve rambots best round.json --robot red --against sampled --seed 1"},
      .flags =
          {{"robot", "COLOUR",
            "whose programs (default: the first robot with a ?, or with no program)"},
           {"against", "HOW",
            "the others' programs: as written, where a robot with none stands still; or any "
            "that they may play, at their worst, on average or by samples (default: worst, or "
            "sampled where that is out of reach)",
            against_names},
           {"actions", "N",
            with_default("the most actions of a program that is left open", rambots::max_actions)},
           {"top", "N", with_default("how many to list", default_top)},
           {"policy", "NAME",
            "in samples the others try to win (planner, the default), or play at random",
            draw_names},
           {"samples", "N",
            with_default("the rounds in each of the two samples", rambots::Sampling().samples)},
           seed_flag(),
           program_flag()},
      .operand = scenario_operand(),
      .applies = is_any_game,
      .run = advise,
      .formats = {".csv"}};
}

}  // namespace solve::tools
