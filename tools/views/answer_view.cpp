#include "tools/views/answer_view.hpp"

#include <fmt/format.h>

#include "solver/jobs/recorded_search.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {

std::string_view name_of(Engine engine) {
  if (engine == Engine::record) return "record";
  return engine == Engine::retrograde ? "retrograde" : "search";
}

Json new_result(const AnyGame& game, const Provenance& how, bool complete) {
  Json result = new_result(game.info(), game.rules());
  put_engine(result, name_of(how.engine), complete);
  if (how.record) {
    result["record"] = {{"file", how.record->file},
                        {"command", how.record->command},
                        {"jobs", how.record->jobs.supporting_jobs().size()},
                        {"replayed_jobs", how.record->replayed}};
  }
  return result;
}

std::string recorded_search_text(const Provenance& how) {
  if (!how.record) return "";
  const RecordedSearch& record = *how.record;
  const std::size_t jobs = record.jobs.supporting_jobs().size();
  const std::string checked =
      record.replayed == 0 ? "They rest on that search: the proof checker has replayed none."
      : record.replayed == jobs
          ? "The proof checker has replayed them all."
          : fmt::format("The proof checker has replayed {}, and the others rest on that search.",
                        grouped(record.replayed));
  return '\n' +
         wrapped(
             fmt::format("{} from the record of an earlier search, which ships with the "
                         "program. By the rules, its {} add up to its value. {}",
                         how.engine == Engine::record ? "This value comes" : "Part of this comes",
                         counted(jobs, "job"), checked)) +
         fmt::format(
             "  To check it:           solve verify {}\n  To work it out again:  solve {}\n",
             record.file, spaced(record.command));
}

void put_counts(Json& result, const std::optional<PositionCounts>& counted_positions) {
  if (!counted_positions) return;
  Json counts = {{"positions", count_json(counted_positions->counts.positions())},
                 {"win", count_json(counted_positions->counts.win)},
                 {"loss", count_json(counted_positions->counts.loss)},
                 {"draw", count_json(counted_positions->counts.draw)}};
  if (counted_positions->classes) counts["classes"] = count_json(*counted_positions->classes);
  if (!counted_positions->counting.empty()) counts["merged"] = counted_positions->counting;
  result["counts"] = std::move(counts);
  result["scope"] = counted_positions->scope == Scope::all ? "all" : "reachable";
}

void put_run_facts(Json& result, const Provenance& how) {
  Json& run = result["run"];
  if (how.engine == Engine::retrograde) {
    run["storage"] = how.storage == Storage::dense ? "dense" : "hashed";
    run["slots"] = count_json(how.slots);
  } else {
    run["nodes"] = count_json(how.nodes);
  }
  if (!how.saved) return;
  run["tiers"] = how.saved->tiers;
  run["resumed_tiers"] = how.saved->resumed_tiers;
  run["journal_bytes"] = how.saved->journal_bytes;
  if (how.ranks == 1) return;
  run["ranks"] = how.ranks;
  run["traffic_bytes"] = how.saved->traffic;
}

void put_sides(Json& object, const PlayedGame& game, const State& state) {
  const auto [first, second] = side_names(game, state);
  if (!first.empty() && !second.empty()) object["sides"] = {{"first", first}, {"second", second}};
}

std::vector<std::string> names_of(const std::vector<NamedMove>& moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const NamedMove& move : moves) names.push_back(move.name);
  return names;
}

Json scored_moves_json(const AnyGame& game, const std::vector<ScoredMove>& moves) {
  Json json = Json::array();
  for (const auto& [move, verdict] : moves) {
    Json& scored =
        json.emplace_back(Json{{"move", move.name}, {"position", game.format(move.next)}});
    put_verdict(scored, verdict);
  }
  return json;
}

std::string_view value_text(const Verdict& verdict) {
  return verdict.value() ? name_of(verdict.at_least) : "unknown";
}

std::string verdict_text(const Verdict& verdict) {
  if (verdict.margin.value_or(0) != 0)
    return fmt::format("{} by {}", value_text(verdict), grouped(std::abs(*verdict.margin)));
  if (verdict.distance)
    return fmt::format("{} in {}", value_text(verdict), grouped(*verdict.distance));
  if (verdict.value()) return std::string(value_text(verdict));
  if (verdict.at_least == Value::draw) return "unknown (at least a draw)";
  if (verdict.at_most == Value::draw) return "unknown (at most a draw)";
  if (verdict.no_result_within.value_or(0) == 0) return "unknown";
  return fmt::format("unknown (no result within {})", grouped(*verdict.no_result_within));
}

CsvRow verdict_headings() {
  return {"value", "distance", "at_least", "at_most", "no_result_within", "margin"};
}

CsvRow verdict_cells(const Verdict& verdict) {
  return {value_text(verdict),      verdict.distance,         name_of(verdict.at_least),
          name_of(verdict.at_most), verdict.no_result_within, verdict.margin};
}

std::string rules_cell(const PlayedGame& game) {
  return game.info().name + ' ' + game.rules().as_flags();
}

}  // namespace solve::tools
