#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/input/variants.hpp"
#include "tools/results/measures.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/sweep_view.hpp"

namespace solve::tools {
namespace {

std::vector<Axis> axes_of(const Request& request) {
  std::vector<Axis> axes;
  for (const std::string& text : request.arguments().texts("vary")) {
    const std::size_t equals = text.find('=');
    const Axis& axis =
        axes.emplace_back(request.rules(), text.substr(0, equals),
                          equals == std::string::npos ? std::vector<std::string>{}
                                                      : split(text.substr(equals + 1), ','));
    if (request.rules().was_set(axis.name)) {
      throw InputError(fmt::format("--{} is both set and varied", axis.name));
    }
  }
  if (axes.empty()) {
    throw InputError(fmt::format("a sweep needs --vary NAME=A,B for one or more of: {}",
                                 listed(request.rules().names(), "and")));
  }
  return axes;
}

/// A loaded table serves one combination. The others start from its position all the same.
Arguments without_table(const Request& request) {
  Arguments arguments = request.arguments();
  if (!arguments.has("load")) return arguments;
  Arguments nowhere = arguments;
  nowhere.remove("position");
  nowhere.remove("moves");
  const Study study(request.game(), request.rules(), nowhere, request.budget());
  if (!arguments.has("position") && !arguments.has("moves") && !study.starts_at_the_start()) {
    arguments.add({"position", "P", ""}, study.game().format(study.root()));
  }
  arguments.remove("load");
  return arguments;
}

class Sweep {
 public:
  explicit Sweep(const Request& request)
      : request_(request),
        rules_(rules_in_force(request)),
        without_table_(without_table(request)),
        choice_(request.arguments()),
        playtester_(playtester_of(request.game())) {
    playtester_.check(request.arguments());
    const auto given = [&](const Flag& flag) { return request.arguments().has(flag.name); };
    estimating_ = !is_two_player(request.game()) || std::ranges::any_of(playtester_.flags, given);
    searching_ =
        !estimating_ || request.arguments().has("time") || request.arguments().has("depth");
  }

  /// Those of the options that are not varied.
  const Rules& rules() const { return rules_; }
  /// The command line of a combination that no loaded table serves.
  const Arguments& arguments() const { return without_table_; }

  // Rows first run side by side, each within its share of the memory. One that needs more, or a
  // search, then runs alone with all of it, so a row does not depend on the number of threads.
  std::vector<Json> rows(const std::vector<Variant>& variants) const {
    std::vector<Json> rows(variants.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto fill = [&](std::size_t i, bool alone) {
      rows[i] = row(variants[i], alone);
      if (was_interrupted()) request_.budget().check();
      if (!rows[i].is_null()) request_.budget().report("sweeping", ++done, rows.size());
    };
    run_together(thread_count(), [&] {
      for (std::size_t i = next++; i < rows.size(); i = next++) fill(i, false);
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i].is_null()) fill(i, true);
    }
    return rows;
  }

 private:
  const Arguments& arguments_for(const Rules& rules) const {
    return rules == rules_ ? request_.arguments() : without_table_;
  }

  /// Null if it must wait to run alone.
  Json row(const Variant& variant, bool alone) const {
    Budget budget = request_.fresh_budget();
    budget.progress = nullptr;
    if (!alone) {
      budget.memory /= thread_count();
      budget.cluster = nullptr;
    }
    Json row = {{"rules", rules_json(rules_)}, {"status", "estimated"}};
    for (const auto& [name, value] : variant) {
      row["rules"][name] = option_value_json(rules_.option(name), value);
    }
    try {
      const Rules rules = with_variant(rules_, variant);
      if (is_two_player(request_.game()) && !add_proofs(rules, budget, alone, row)) return {};
      if (!estimating_) return row;
      // The proofs may have used all of their time.
      budget.deadline = request_.fresh_budget().deadline;
      for (const auto& [name, estimate] : playtester_.run(rules, arguments_for(rules), budget)) {
        row["estimates"][name] = estimate_json(estimate);
      }
    } catch (const DamagedTable&) {
      throw;
    } catch (const InputError& error) {
      row["status"] = "invalid";
      row["message"] = error.what();
    } catch (const ResourceError& error) {
      if (!alone) return {};
      row["status"] = "too_large";
      row["message"] = error.what();
    }
    return row;
  }

  bool add_proofs(const Rules& rules, const Budget& budget, bool alone, Json& row) const {
    Study study(request_.game(), rules, arguments_for(rules), budget);
    // A position shows some of its rules.
    row["rules"] = rules_json(study.game().rules());
    row["position"] = study.game().format(study.root());
    if (study.worthwhile_table(study.root()) == nullptr) {
      if (!alone) return false;
      if (!searching_ && choice_.measures.empty()) return true;
      study.set_budget(study.search_budget(SearchTime::for_a_combination));
    }
    const Json proved = position_result(study, study.root(), {.line = false});
    for (const char* key :
         {"engine", "value", "distance", "no_result_within", "at_least", "at_most"}) {
      if (proved.contains(key)) row[key] = proved[key];
    }
    study.put_counts(row);
    row["status"] = proved["complete"] == true ? "solved" : "too_large";
    if (proved["complete"] == false) row["message"] = "not proved within the search's budget";
    Measurer measurer(study, study.root());
    if (choice_.measures.empty()) return true;
    std::string refusal;
    row["measures"] = choice_.figures(measurer, &refusal);
    if (!refusal.empty()) row["message"] = refusal;
    return true;
  }

  const Request& request_;
  Rules rules_;
  Arguments without_table_;
  MeasureChoice choice_;
  Playtester playtester_;
  bool estimating_ = false;
  bool searching_ = true;
};

Exit sweep(Request& request) {
  const std::vector<Axis> axes = axes_of(request);
  const Sweep sweeper(request);
  const std::vector<Json> rows = sweeper.rows(variants_of(axes));
  // What no combination accepts is a fault of the command, such as an illegal move.
  if (std::ranges::all_of(rows, [](const Json& row) { return row["status"] == "invalid"; })) {
    throw InputError(rows.front()["message"].get<std::string>());
  }
  Rules rules = sweeper.rules();
  const auto position = sweeper.arguments().text("position");
  if (position && request.game().infer_rules) request.game().infer_rules(*position, rules);
  Json result = new_result(request.game().info, rules);
  for (const char* flag : {"position", "moves"}) {
    if (const auto text = sweeper.arguments().text(flag)) result[flag] = *text;
  }
  const auto is_too_large = [](const Json& row) { return row["status"] == "too_large"; };
  put_engine(result, "sweep", std::ranges::none_of(rows, is_too_large));
  for (const Axis& axis : axes) {
    for (const std::string& value : axis.values) {
      result["vary"][axis.name].push_back(option_value_json(rules.option(axis.name), value));
    }
  }
  result["rows"] = rows;
  request.answer(std::move(result), sweep_text, {{".csv", sweep_csv}});
  return Exit::answered;
}

Flags flags_for(const GameEntry& game) {
  Flags flags = playtester_of(game).flags;
  if (is_two_player(game)) {
    flags =
        measure_flags() + position_flags() + engine_flags(SearchTime::for_a_combination) + flags;
  }
  // A table file has one set of rules.
  std::erase_if(flags, [](const Flag& flag) { return flag.name == "save"; });
  return flags;
}

}  // namespace

Action sweep_action() {
  return {.name = "sweep",
          .summary = "solve every combination of some rule options; playtest flags add estimates",
          .rank = 30,
          .examples = {"solve GAME sweep --vary NAME=A,B --vary OTHER=2..4 -o sweep.csv"},
          .flags = {{.name = "vary",
                     .value = "NAME=A,B",
                     .help = "a rule option and its values, or NAME alone for all of them; --time "
                             "is for each combination",
                     .repeats = true}},
          .applies =
              [](const GameEntry& game) {
                return !game.info.options.empty() && playtester_of(game).run;
              },
          .game_flags = flags_for,
          .run = sweep,
          .formats = {".csv"}};
}

}  // namespace solve::tools
