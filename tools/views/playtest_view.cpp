#include <map>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

Json named_estimates_json(const NamedEstimates& estimates) {
  Json json = Json::object();
  for (const auto& [name, estimate] : estimates) json[name] = estimate_json(estimate);
  return json;
}

/// The player who moves first in the playtest, and the other.
std::array<std::string, 2> seat_names(const MatchResult& result) {
  std::array<std::string, 2> names = side_names(result.game, result.position);
  if (!names[1].empty()) return names;
  if (result.position == result.game.start()) return {"first player", "second player"};
  return {"player to move", "other player"};
}

std::map<std::string, std::string> figure_labels(const MatchResult& result) {
  const Match& match = result.match;
  const auto [first, second] = seat_names(result);
  return {{"first_wins", fmt::format("{} ({}) wins", first, match.players[0].name())},
          {"second_wins", fmt::format("{} ({}) wins", second, match.players[1].name())},
          {"draws", "drawn by the rules"},
          {"cut_off", fmt::format("cut off after {} plies", grouped(match.max_plies))},
          {"advantage", first + "'s wins less losses"},
          {"length", "plies in a finished game"},
          {"gain", fmt::format("{} against {}, wins less losses", match.stronger.name(),
                               match.weaker.name())}};
}

}  // namespace

Json playtest_json(const MatchResult& result) {
  const Match& match = result.match;
  Json json = new_result(result.game.info(), result.game.rules());
  put_engine(json, "playtest", result.played.complete);
  json["position"] = result.game.format(result.position);
  put_sides(json, result.game, result.position);
  json["players"] = {match.players[0].name(), match.players[1].name()};
  if (match.with_gain) json["gain_players"] = {match.stronger.name(), match.weaker.name()};
  json["games"] = result.played.games;
  json["seed"] = count_json(match.seed);
  json["max_plies"] = match.max_plies;
  json["estimates"] = named_estimates_json(result.played.figures);
  json["endings"] = named_estimates_json(result.played.endings);
  return json;
}

std::string playtest_text(const MatchResult& result) {
  const auto labels = figure_labels(result);
  std::vector<Row> rows;
  const auto add = [&](const std::string& label, const Estimate& estimate, bool is_share) {
    rows.push_back({label, estimate_text(estimate, is_share), "of " + grouped(estimate.samples)});
  };
  for (const auto& [name, estimate] : result.played.figures) {
    if (name != "gain") add(labels.at(name), estimate, name != "length");
  }
  for (const auto& [ending, share] : result.played.endings) {
    add("ended by: " + printable(ending), share, true);
  }
  // The gain comes from a second match, so it goes last.
  for (const auto& [name, estimate] : result.played.figures) {
    if (name == "gain") add(labels.at(name), estimate, true);
  }
  const std::string first = side_names(result.game, result.position)[0];
  return wrapped(fmt::format(
             "Estimates, not proofs: {}{} from seed {}, with 95% intervals.{}",
             result.played.complete ? "" : "the first " + grouped(result.played.games) + " of ",
             counted(result.match.games, "game"), grouped(result.match.seed),
             first.empty() ? "" : ' ' + first + " moves first.")) +
         '\n' + text_table(rows) + '\n' + rules_text(result.game.rules());
}

std::string playtest_csv(const MatchResult& result) {
  const Match& match = result.match;
  std::string csv = csv_row({"figure", "estimate", "low", "high", "confidence", "samples", "player",
                             "opponent", "seed", "max_plies", "position", "rules"});
  const auto add = [&](const std::string& figure, const Estimate& estimate) {
    const auto players =
        figure == "gain" ? std::array{match.stronger, match.weaker} : match.players;
    csv += csv_row({figure, estimate.estimate, estimate.low, estimate.high, confidence_level,
                    estimate.samples, players[0].name(), players[1].name(), match.seed,
                    match.max_plies, result.game.format(result.position), rules_cell(result.game)});
  };
  for (const auto& [name, estimate] : result.played.figures) add(name, estimate);
  for (const auto& [ending, share] : result.played.endings) add("ended by: " + ending, share);
  return csv;
}

}  // namespace solve::tools
