#include "games/rambots/analysis/best.hpp"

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

using rambots::Against;
using rambots::BestQuestion;
using rambots::Choices;
using rambots::Colour;
using rambots::Scenario;

constexpr int default_top = 10;

const std::vector<std::string> against_names = {"known", "worst", "average"};

/// Without --robot: the first with a hidden action, or else with no program, or else the first.
Colour chosen_robot(const Scenario& scenario, const Arguments& arguments) {
  if (const auto name = arguments.text("robot")) return named_robot(scenario.setup, *name, "robot");
  return *std::ranges::min_element(scenario.setup.robots(), {}, [&](Colour robot) {
    const rambots::Program& program = scenario.programs[robot];
    return program.has_hidden() ? 0 : program.length == 0 ? 1 : 2;
  });
}

Against chosen_against(const Scenario& scenario, Colour robot, const Arguments& arguments) {
  const auto& robots = scenario.setup.robots();
  const auto hider = std::ranges::find_if(robots, [&](Colour other) {
    return other != robot && scenario.programs[other].has_hidden();
  });
  const std::string name =
      arguments.text("against").value_or(hider == robots.end() ? "known" : "worst");
  if (name == "known" && hider != robots.end()) {
    throw InputError("--against known: " + name_of(*hider) +
                     "'s program has a hidden action; fill it in, or choose worst or average");
  }
  return static_cast<Against>(std::ranges::find(against_names, name) - against_names.begin());
}

BestQuestion question_of(const Scenario& scenario, const Arguments& arguments) {
  const Colour robot = chosen_robot(scenario, arguments);
  BestQuestion question{
      robot,
      {},
      chosen_against(scenario, robot, arguments),
      static_cast<std::size_t>(arguments.integer("top", 1, 10'000).value_or(default_top))};
  const auto actions = arguments.integer("actions", 0, rambots::max_actions);
  bool any_open = false;
  for (const Colour colour : rambots::colours) {
    const rambots::Program& program = scenario.programs[colour];
    const rambots::Pool pool = scenario.start.pools[colour];
    const bool is_open = colour == robot
                             ? !program.has_hidden()
                             : scenario.setup.has_robot(colour) && program.length == 0 &&
                                   question.against != Against::known;
    any_open = any_open || is_open;
    question.choices.push_back(is_open
                                   ? Choices::up_to(actions.value_or(rambots::max_actions), pool)
                                   : Choices::filling(program, pool));
  }
  if (actions && !any_open) {
    throw InputError(
        "--actions has nothing to limit: the programs' hidden actions fix their lengths");
  }
  return question;
}

rambots::BestAnswer answer_or_advice(const Scenario& scenario, const BestQuestion& question,
                                     const Budget& budget) {
  try {
    return rank_programs(scenario, question, budget);
  } catch (const ResourceError& error) {
    if (was_interrupted()) throw;
    throw ResourceError(std::string(error.what()) +
                        ". To narrow the question, lower --actions, write fewer ?, or name a "
                        "hidden action's piece (g2?)");
  }
}

Json best_result(const ScenarioFile& file, const BestQuestion& question, const Budget& budget) {
  const rambots::BestAnswer answer = answer_or_advice(file.scenario, question, budget);
  Json result = scenario_result(file);
  put_engine(result, "replies");
  result["robot"] = name_of(question.robot);
  result["against"] = against_names[static_cast<int>(question.against)];
  result["programs"] = question.choices[question.robot].count();
  result["combinations"] = count_json(answer.combinations);
  for (const auto& [payoff, count] : answer.payoff_counts) {
    result["payoffs"][std::to_string(payoff)] = count;
  }
  for (const rambots::BestProgram& best : answer.ranking) {
    Json entry = {{"program", names_of(best.program)}, {"payoff", best.total}};
    if (question.against == Against::average) {
      entry["payoff"] = static_cast<double>(best.total) / static_cast<double>(answer.combinations);
      entry["total"] = std::abs(best.total) > std::int64_t{1} << 53
                           ? Json(std::to_string(best.total))
                           : Json(best.total);
    } else if (question.against == Against::worst) {
      entry["reply"] = programs_json(file.scenario.setup, best.refutation);
      entry["reply"].erase(name_of(question.robot));
    }
    result["ranking"].push_back(entry);
  }
  return result;
}

std::string reply_text(const Json& reply) {
  std::vector<std::string> parts;
  for (const auto& [robot, program] : reply.items())
    parts.push_back(robot + ": " + spaced(program));
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string best_text(const Json& result) {
  const std::string others =
      big_count_text(result.at("combinations")) + " that the others may play";
  const Json& against = result.at("against");
  std::string text = fmt::format(
      "{}\n{}", scenario_text(result.at("scenario")),
      wrapped(fmt::format("The best of {}'s {} programs, {}:", scalar_text(result.at("robot")),
                          big_count_text(result.at("programs")),
                          against == "known"   ? "against the others' as written"
                          : against == "worst" ? "against the worst of the " + others
                                               : "on average over the " + others)));
  std::vector<Row> rows = {{"payoff", "program", against == "worst" ? "a worst reply" : ""}};
  for (const Json& entry : result.at("ranking")) {
    rows.push_back({scalar_text(entry.at("payoff")), spaced(entry.at("program")),
                    entry.contains("reply") ? reply_text(entry.at("reply")) : ""});
  }
  text += text_table(rows) + '\n';
  if (result.contains("payoffs")) {
    rows = {{"payoff", "programs", "share"}};
    for (const auto& [payoff, count] : result.at("payoffs").items()) {
      rows.insert(rows.begin() + 1,
                  {payoff, big_count_text(count), share_text(count, result.at("programs"))});
    }
    text += "All of them:\n" + text_table(rows) + '\n';
  }
  return text + rules_text(result);
}

Exit rank(Request& request) {
  const ScenarioFile file = load_scenario(request);
  request.answer(best_result(file, question_of(file.scenario, request.arguments()),
                             request.timed_budget(rambots_default_seconds)),
                 best_text);
  return Exit::answered;
}

}  // namespace

Action rambots_best_action() {
  return {
      .name = "best",
      .summary = "Rank one robot's programs by their payoff",
      .order = 13,
      .examples = {"solve rambots best round.json --robot red",
                   "solve rambots best round.json --robot red --against worst --actions 3"},
      .flags = {{"robot", "COLOUR",
                 "whose programs (default: the first robot with a ?, or with no program)"},
                {"against", "HOW",
                 "the others' programs: as written (the default), at their worst (the default if "
                 "any is hidden) or on average; under the last two, an empty one stands for any",
                 against_names},
                {"actions", "N",
                 with_default("the most actions of a program that is left open",
                              rambots::max_actions)},
                {"top", "N", with_default("how many to list", default_top)},
                program_flag()},
      .operand = scenario_operand(),
      .applies = is_any_game,
      .run = rank};
}

}  // namespace solve::tools
