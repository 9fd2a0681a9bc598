#include <algorithm>

#include "solver/analysis/players.hpp"
#include "tools/claims/judge.hpp"
#include "tools/input/document.hpp"
#include "tools/report/page.hpp"
#include "tools/results/measures.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/position_view.hpp"

namespace solve::tools {
namespace {

/// Exact measures walk every real position. Past this they would take longer than the solve.
constexpr std::uint64_t most_measured_bytes = 128 << 20;
/// Under --time, the rest is for measures and playtests.
constexpr double share_for_proofs = 0.75;
constexpr double share_for_the_verdict = 0.6;
constexpr const char* default_games = "200";
constexpr int longest_sample_game = 80;

/// A search spends its time on the verdict and the best line first, and then on the other moves.
Json prove(Study& study) {
  const Budget whole = study.budget();
  study.set_budget(whole.share(share_for_proofs));
  study.oracle(study.root());
  // A full solve that has just failed is not tried again for each question.
  if (study.last_table() == nullptr) study.expect_many();
  const Budget proofs = study.search_budget();
  study.set_budget(proofs.share(share_for_the_verdict));
  Json result = position_result(study, study.root(), {});
  study.set_budget(proofs);
  const bool settled = result["complete"] == true;
  Json scored = position_result(study, study.root(), {.line = !settled, .moves = true});
  study.set_budget(whole);
  if (!settled && scored["value"] != "unknown") return scored;
  result["complete"] = settled && scored["complete"] == true;
  result["moves"] = std::move(scored["moves"]);
  return result;
}

/// `position` and `drawing` before the first move, and after each.
Json steps_json(const AnyGame& game, State state, const Json& moves) {
  Json steps = Json::array();
  const auto add = [&](const Json& move) {
    steps.push_back(
        {{"move", move}, {"position", game.format(state)}, {"drawing", game.draw(state)}});
    if (const auto result = game.result(state)) steps.back()["result"] = name_of(*result);
  };
  add(nullptr);
  for (const Json& move : moves) {
    state = typed_move(game, state, move.get<std::string>()).next;
    add(move);
  }
  return steps;
}

void put_measures(Study& study, Json& result) {
  Budget budget = study.budget();
  budget.memory = std::min(budget.memory, study.last_table()->bytes() + most_measured_bytes);
  study.set_budget(budget);
  Measurer measurer(study, study.root());
  result["measures"] =
      MeasureChoice({"all"}, {0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5}).figures(measurer);
  // The result has them as `moves`.
  result["measures"].erase("openings");
  for (const auto& [name, figure] : result["measures"].items()) {
    const Measure& measure = measure_named(name);
    result["about"]["measures"][name] = {{"help", measure.help},
                                         {"share", measure.unit == Measure::Unit::share}};
  }
}

/// The opening of one more game between the playtest's players.
Json sample_game(Study& study, const Json& playtest) {
  const AnyGame& game = study.game();
  const Json& seed = playtest["seed"];
  Random random(seed.is_string() ? std::stoull(seed.get<std::string>())
                                 : seed.get<std::uint64_t>());
  Json names = Json::array();
  std::vector<Successor> moves;
  State state = study.root();
  for (int ply = 0; ply < longest_sample_game && !game.result(state); ++ply) {
    game.successors(state, moves);
    const Player player = Player::named(playtest["players"][ply % 2].get<std::string>());
    const Successor& move =
        moves[player.choose(game, study.last_table(), moves, random, study.budget())];
    names.push_back(game.move_name(state, move.move));
    state = move.next;
  }
  return steps_json(game, study.root(), names);
}

void put_playtest(Study& study, Arguments arguments, Json& result) {
  if (!arguments.has("games")) arguments.add({"games", "N", ""}, default_games);
  result["playtest"] = playtest_result(study, arguments);
  if (result["line"].empty()) result["sample_game"] = sample_game(study, result["playtest"]);
}

bool asks_for_playtests(const Arguments& arguments) {
  return std::ranges::any_of(playtest_flags(),
                             [&](const Flag& flag) { return arguments.has(flag.name); });
}

/// A part that runs out of time or memory must not cost the reader what is already proved.
void put_if_affordable(const char* part, Json& result, const std::function<void()>& put) {
  try {
    put();
  } catch (const ResourceError& error) {
    if (was_interrupted()) throw;
    const bool out_of_time = dynamic_cast<const Stopped*>(&error) != nullptr;
    result["left_out"][part] = out_of_time ? "time" : "size";
    if (out_of_time) result["complete"] = false;
  }
}

void put_findings(const GameEntry& entry, Study& study, Json& result) {
  const auto& extend = entry.report.extend ? entry.report.extend : entry.summary.extend;
  if (extend) extend(study, result);
  if (entry.summary.text) result["findings"] = entry.summary.text(result);
}

Exit report(Request& request) {
  require_a_place_for_the_page(request);
  playtester_of(request.game()).check(request.arguments());
  const auto claim_file = request.arguments().text("claims");
  const auto claims = claim_file ? read_claims(Document::read(*claim_file), request.catalog())
                                 : std::vector<Claim>();
  Study study(request);
  Json own_claims = judge_claims(claims, [&] { return request.fresh_budget(); });
  const Budget budget = request.fresh_budget();
  study.set_budget(budget);
  Json result = prove(study);
  result["verdict"] = verdict_sentence(study, result);
  result["at_start"] = study.starts_at_the_start();
  put_sides(result, study.game(), study.root());
  study.put_counts(result);
  study.put_run_facts(result);
  put_about(result, study.game().info());
  if (std::ranges::any_of(own_claims,
                          [](const Json& one) { return one["verdict"] == "unsettled"; })) {
    result["complete"] = false;
  }
  if (claim_file) result["own_claims"] = std::move(own_claims);
  result["steps"] = steps_json(study.game(), study.root(), result["line"]);
  put_if_affordable("findings", result, [&] { put_findings(request.game(), study, result); });

  const bool is_over = study.game().result(study.root()).has_value();
  if (study.last_table() != nullptr && !is_over) {
    put_if_affordable("measures", result, [&] { put_measures(study, result); });
    study.set_budget(budget);
  }
  const bool knows_random_play =
      result.contains("measures") && result["measures"].contains("random_play");
  if (!is_over && (!knows_random_play || asks_for_playtests(request.arguments()))) {
    put_if_affordable("playtest", result,
                      [&] { put_playtest(study, request.arguments(), result); });
  }
  answer_with_page(request, std::move(result));
  return Exit::answered;
}

Flags report_flags() {
  Flags flags = playtest_flags();
  std::ranges::find(flags, "games", &Flag::name)->help =
      with_default("games of the playtest, where there is one", default_games);
  return Flags{{"claims", "FILE", "also judge your own claims, as `check` does"}} + flags;
}

}  // namespace

Action report_action() {
  return {.name = "report",
          .summary = "write a web page of all that is known, as one file that works offline",
          .rank = 35,
          .examples = {"solve GAME report -o report.html",
                       "solve GAME report --time 10 -o report.html"},
          .flags = position_flags() + engine_flags() + report_flags(),
          .applies = is_two_player,
          .run = report,
          .plain_format = ".html"};
}

}  // namespace solve::tools
