#include <algorithm>

#include "tools/claims/judge.hpp"
#include "tools/claims/judgement_view.hpp"
#include "tools/report/page.hpp"
#include "tools/report/report_result.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/playtest_view.hpp"
#include "tools/views/position_view.hpp"

namespace solve::tools {
namespace {

/// `position` and `drawing` before the first move, and after each.
Json steps_json(const AnyGame& game, const State& root, const std::vector<NamedMove>& moves) {
  Json steps = Json::array();
  const auto add = [&](const Json& move, const State& state) {
    steps.push_back(
        {{"move", move}, {"position", game.format(state)}, {"drawing", game.draw(state)}});
    if (const auto result = game.result(state)) steps.back()["result"] = name_of(*result);
  };
  add(nullptr, root);
  for (const NamedMove& move : moves) add(move.name, move.next);
  return steps;
}

bool is_complete(const ReportResult& report) {
  return report.proved.answer.complete && report.findings.complete &&
         (!report.own_claims || count_of(*report.own_claims, Ruling::unsettled) == 0) &&
         std::ranges::none_of(report.left_out, [](const auto& part) {
           return part.second == ReportResult::Shortage::time;
         });
}

}  // namespace

Json report_json(const ReportResult& report) {
  const PositionResult& proved = report.proved;
  const AnyGame& game = proved.game;
  Json json = position_json(proved);
  json["complete"] = is_complete(report);
  json["verdict"] = verdict_sentence(game, proved.position, proved.answer.verdict);
  json["at_start"] = proved.position == game.start();
  put_sides(json, game, proved.position);
  put_about(json, game.info());
  for (const Measurement& one : proved.measures.value_or(Measurements())) {
    json["about"]["measures"][one.measure->name] = {
        {"help", one.measure->help}, {"share", one.measure->unit == Measure::Unit::share}};
  }
  if (report.own_claims) json["own_claims"] = judgements_json(*report.own_claims);
  json["steps"] = steps_json(game, proved.position, proved.answer.line);
  json.update(report.findings.keys);
  if (!report.findings.text.empty()) json["findings"] = report.findings.text;
  if (report.playtest) json["playtest"] = playtest_json(*report.playtest);
  if (report.sample_game)
    json["sample_game"] = steps_json(game, proved.position, *report.sample_game);
  for (const auto& [part, shortage] : report.left_out) {
    json["left_out"][part] = shortage == ReportResult::Shortage::time ? "time" : "size";
  }
  return json;
}

}  // namespace solve::tools
