#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/ludicitude/setups.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

/// Every game ends with a loss for the player to move.
bool blue_wins_in(int distance) { return distance % 2 == 1; }

std::string sampled_shares_text(const SetupSurvey& survey, const SetupSample& sample) {
  const auto row = [&](const char* label, std::uint64_t setups) {
    return Row{label, estimate_text(share_estimate(setups, survey.count()), true)};
  };
  return wrapped(fmt::format(
             "{} drawn at random with seed {}{}, and each searched to {}. What is said of each is "
             "proved; the shares are estimates for all set-ups.",
             counted(survey.count(), "set-up"), sample.seed,
             survey.is_complete() ? "" : " before the time ran out",
             counted(sample.depth, "ply", "plies"))) +
         '\n' +
         text_table({{"within that depth", "share (95% interval)"},
                     row("Blue forces a win", survey.proved.win),
                     row("Yellow forces a win", survey.proved.loss),
                     row("  before Blue's first move", survey.lost_at_once()),
                     row("both sides can camp: a draw", survey.proved.draw),
                     row("unknown", survey.unknown)});
}

}  // namespace

Json survey_json(const SetupSurvey& survey) {
  const auto figure = [&](std::uint64_t setups) {
    return survey.sample ? estimate_json(share_estimate(setups, survey.count()))
                         : count_json(setups);
  };
  Json json = {{"count", count_json(survey.count())}};
  if (survey.sample) json.update({{"seed", survey.sample->seed}, {"depth", survey.sample->depth}});
  json["blue_wins"] = figure(survey.proved.win);
  json["yellow_wins"] = figure(survey.proved.loss);
  json["draws"] = figure(survey.proved.draw);
  if (survey.sample) {
    json["unknown"] = figure(survey.unknown);
    json["undecided"] = figure(survey.proved.draw + survey.unknown);
  }
  json["lost_before_a_move"] = figure(survey.lost_at_once());
  json["by_distance"] = Json::array();
  for (const auto& [distance, setups] : survey.by_distance) {
    json["by_distance"].push_back({{"distance", distance}, {"setups", count_json(setups)}});
  }
  json["longest"] = survey.longest ? Json(*survey.longest) : Json();
  return json;
}

std::string setup_shares_text(const SetupSurvey& survey) {
  const auto share = [&](std::uint64_t setups) {
    return fmt::format("{} ({})", grouped(setups),
                       percent(static_cast<double>(setups) / static_cast<double>(survey.count())));
  };
  return wrapped(fmt::format(
      "Of the {} finished set-ups, Blue wins {}, Yellow wins {} and {} are drawn. Blue has lost "
      "before making a move in {}.",
      grouped(survey.count()), share(survey.proved.win), share(survey.proved.loss),
      share(survey.proved.draw), share(survey.lost_at_once())));
}

Json setups_json(const AnyGame& game, const SetupSurvey& survey) {
  Json json = new_result(game, survey.how, survey.is_complete());
  json[survey.sample ? "sample" : "setups"] = survey_json(survey);
  put_run_facts(json, survey.how);
  return json;
}

std::string setups_text(const AnyGame& game, const SetupSurvey& survey) {
  std::string text =
      survey.sample ? sampled_shares_text(survey, *survey.sample) : setup_shares_text(survey);
  if (survey.longest) {
    std::vector<Row> rows = {{"won in plies", "by", "set-ups"}};
    for (const auto& [distance, setups] : survey.by_distance) {
      rows.push_back(
          {std::to_string(distance), blue_wins_in(distance) ? "Blue" : "Yellow", grouped(setups)});
    }
    text += '\n' + text_table(rows) + "\nA longest win: " + *survey.longest + '\n';
  }
  return text + '\n' + rules_text(game.rules());
}

std::string setups_csv(const AnyGame& game, const SetupSurvey& survey) {
  std::string csv = csv_row({"value", "distance", "setups", "of", "sampled", "rules"});
  const auto add = [&](const char* value, const CsvCell& distance, std::uint64_t setups) {
    csv += csv_row(
        {value, distance, setups, survey.count(), survey.sample ? "yes" : "no", rules_cell(game)});
  };
  for (const auto& [distance, setups] : survey.by_distance) {
    add(blue_wins_in(distance) ? "win" : "loss", distance, setups);
  }
  add("draw", {}, survey.proved.draw);
  if (survey.sample) add("unknown", {}, survey.unknown);
  return csv;
}

}  // namespace solve::tools
