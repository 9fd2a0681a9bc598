#include <algorithm>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/format/layout.hpp"
#include "tools/report/page.hpp"
#include "tools/report/report_result.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/balance_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

/// Adds the `steps` of each claim that fails by a line of play.
void put_counterexamples(const std::vector<Judgement>& claims, Json& json, Gallery& gallery) {
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Evidence& evidence = claims[i].evidence;
    if (claims[i].ruling != Ruling::fails || evidence.line.empty()) continue;
    const auto game = evidence.entry->make(evidence.rules);
    const State root = game->parse(evidence.position.value());
    json[i]["steps"] =
        gallery.add_line(*game, root, typed_moves(*game, root, spaced(evidence.line)));
  }
}

/// "On the triangle, the first player wins, in 18 plies."
std::string verdict_with_setting(const PositionResult& proved) {
  std::string sentence = verdict_sentence(proved.game, proved.position, proved.answer.verdict);
  const std::string setting = setting_of(proved.game.info(), proved.game.rules());
  if (!setting.starts_with("on ")) return sentence;
  for (const std::string_view opening : {"The ", "With ", "Who "}) {
    if (sentence.starts_with(opening)) sentence.replace(0, 1, lower_case(opening.substr(0, 1)));
  }
  return 'O' + setting.substr(1) + ", " + sentence;
}

bool is_complete(const ReportResult& report) {
  return report.proved.answer.complete && report.findings.complete &&
         (!report.balance || report.balance->balance.complete) &&
         (!report.playtest || report.playtest->played.complete) &&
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
  json["verdict"] = verdict_with_setting(proved);
  json["at_start"] = proved.position == game.start();
  put_sides(json, game, proved.position);
  put_about(json, game.info(), game.rules());
  put_picture_notes(json, game.picture(proved.position));
  for (const Measurement& one : proved.measures.value_or(Measurements())) {
    json["about"]["measures"][one.measure->name] = {
        {"help", one.measure->help}, {"share", one.measure->unit == Measure::Unit::share}};
  }
  Gallery gallery = report.findings.gallery;
  if (report.own_claims) {
    json["own_claims"] = judgements_json(*report.own_claims);
    put_counterexamples(*report.own_claims, json["own_claims"], gallery);
  }
  json["steps"] = gallery.add_line(game, proved.position, proved.answer.line);
  json.update(report.findings.keys);
  if (!report.findings.text.empty()) json["findings"] = report.findings.text;
  if (report.balance) json["balance"] = balance_section_json(*report.balance, gallery);
  if (report.playtest) json["playtest"] = playtest_json(*report.playtest);
  if (report.sample_game) {
    json["sample_game"] = gallery.add_line(game, proved.position, *report.sample_game);
  }
  if (report.sheet) json["sheet"] = sheet_section_json(*report.sheet, gallery);
  if (report.puzzles) json["puzzles"] = puzzles_section_json(*report.puzzles, gallery);
  json["gallery"] = gallery.json();
  for (const auto& [part, shortage] : report.left_out) {
    json["left_out"][part] = shortage == ReportResult::Shortage::time ? "time" : "size";
  }
  return json;
}

}  // namespace solve::tools
