#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/text.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/input/document.hpp"
#include "tools/input/measure_flags.hpp"
#include "tools/results/balance_result.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

std::vector<Axis> axes_of(const Request& request) {
  std::vector<Axis> axes = typed_axes(request.rules(), request.arguments());
  if (axes.empty() && !request.arguments().has("each")) {
    throw InputError(fmt::format("a sweep needs --each, or --vary NAME=A,B for one or more of: {}",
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

/// Every option with its value, that of the variant where it has one.
Variant spelled_out(const Rules& rules, const Variant& variant) {
  Variant all;
  for (const std::string& name : rules.names()) {
    const auto varied = std::ranges::find(variant, name, &Variant::value_type::first);
    all.emplace_back(name, varied == variant.end() ? rules.text(name) : varied->second);
  }
  return all;
}

class Sweep {
  using Status = SweepRow::Status;

 public:
  explicit Sweep(const Request& request)
      : request_(request),
        rules_(rules_in_force(request)),
        without_table_(without_table(request)),
        choice_(chosen_measures(request.arguments())),
        playtester_(playtester_of(request.game())) {
    playtester_.check(request.arguments());
    const auto given = [&](const Flag& flag) { return request.arguments().has(flag.name); };
    asks_for_playtests_ =
        !is_two_player(request.game()) || std::ranges::any_of(playtester_.flags, given);
    estimating_ = asks_for_playtests_;
    // A playtest's --time is no request for a search, which could use all of it in vain.
    searching_ = !estimating_ || request.arguments().has("depth") ||
                 request.arguments().text("engine") == "search" || !choice_.measures.empty();
    // A draw need not be fair, so advice on rules needs both the value and the balance.
    if (request.arguments().has("each")) estimating_ = searching_ = true;
    if (request.arguments().has("balance")) {
      balance_ = balance_settings(request.arguments());
      searching_ = true;
    }
  }

  /// Those of the options that are not varied.
  const Rules& rules() const { return rules_; }
  /// The command line of a combination that no loaded table serves.
  const Arguments& arguments() const { return without_table_; }

  // Rows first run side by side, each within its share of the memory. One that needs more, or a
  // search, then runs alone with all of it, so a row does not depend on the number of threads.
  std::vector<SweepRow> rows(const std::vector<Variant>& variants) const {
    std::vector<std::optional<SweepRow>> finished(variants.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto fill = [&](std::size_t i, bool alone) {
      if (finished[i] || was_interrupted()) return;
      finished[i] = row(variants[i], alone);
      if (finished[i]) request_.budget().report("sweeping", ++done, variants.size());
    };
    run_together(thread_count(), [&] {
      for (std::size_t i = next++; i < variants.size(); i = next++) fill(i, false);
    });
    std::vector<SweepRow> rows;
    for (std::size_t i = 0; i < variants.size(); ++i) {
      fill(i, true);
      rows.push_back(std::move(finished[i])
                         .value_or(SweepRow{.rules = spelled_out(rules_, variants[i]),
                                            .message = "not worked out"}));
      rows.back().varied = variants[i];
    }
    return rows;
  }

 private:
  const Arguments& arguments_for(const Rules& rules) const {
    return rules == rules_ ? request_.arguments() : without_table_;
  }

  /// Nothing if it must wait to run alone, or if an interrupt cut it short.
  std::optional<SweepRow> row(const Variant& variant, bool alone) const {
    // Each variant's ladder is as high as its time allows, so all get the whole machine.
    if (balance_ && !alone) return {};
    Budget budget = request_.fresh_budget();
    budget.progress = nullptr;
    if (!alone) {
      budget = budget.portion(1.0 / thread_count());
      budget.cluster = nullptr;
    }
    SweepRow row{spelled_out(rules_, variant), Status::estimated};
    try {
      const Rules rules = with_variant(rules_, variant);
      if (balance_) {
        add_balance(rules, timed_for_balance(budget, *balance_), row);
      } else {
        if (is_two_player(request_.game()) && !add_proofs(rules, budget, alone, row)) return {};
        if (estimating_) add_estimates(rules, budget, alone, row);
      }
    } catch (const DamagedTable&) {
      throw;
    } catch (const InputError& error) {
      row.status = Status::invalid;
      row.message = error.what();
    } catch (const ResourceError& error) {
      if (!alone) return {};
      row.status = Status::too_large;
      row.message = error.what();
    } catch (const std::bad_alloc& failure) {
      if (!alone) return {};
      row.status = Status::too_large;
      row.message = out_of_memory(failure).what();
    }
    if (was_interrupted() && row.status == Status::too_large) return {};
    return row;
  }

  void add_balance(const Rules& rules, const Budget& budget, SweepRow& row) const {
    add_proofs(rules, budget.share(share_for_the_value), true, row);
    try {
      const Study study(request_.game(), rules, arguments_for(rules), budget);
      row.balance = balance_result(study, *balance_, budget).balance;
    } catch (const Stopped& error) {
      row.has_every_game = false;
      row.message = std::string("no verdict on balance: ") + error.what();
      return;
    }
    if (row.status != Status::solved) {
      row.status = Status::estimated;
      row.message.clear();
    }
    row.has_every_game = row.balance->complete;
    const Rung& top = row.balance->ladder.back();
    row.estimates = {{"advantage", top.advantage}, {"draws", top.draws}};
    if (top.length) row.estimates.emplace_back("length", *top.length);
  }

  /// A playtest that comes after a proof has a share of the time, and never costs the row its
  /// value.
  void add_estimates(const Rules& rules, Budget budget, bool alone, SweepRow& row) const {
    constexpr double least_share = 0.25;
    if (budget.deadline) {
      budget.deadline =
          std::max(budget.deadline, request_.fresh_budget().share(least_share).deadline);
    } else if (!asks_for_playtests_) {
      budget = budget.within(static_cast<int>(SearchTime::for_a_combination));
    }
    std::string shortfall;
    try {
      const PlaytestResult played = with_shortage_reported(
          [&] { return playtester_.run(rules, arguments_for(rules), budget); });
      row.estimates = played.figures;
      row.players = played.players;
      if (!played.complete)
        shortfall = "the playtest had time for only " + counted(played.games, "game");
    } catch (const ResourceError& error) {
      if (!row.answer || (!alone && !budget.expired())) throw;
      shortfall = std::string("no playtest: ") + error.what();
    }
    row.has_every_game = shortfall.empty();
    if (!shortfall.empty()) row.message += (row.message.empty() ? "" : "; ") + shortfall;
  }

  /// False if the row must wait to run alone.
  bool add_proofs(const Rules& rules, const Budget& budget, bool alone, SweepRow& row) const {
    const Study study(request_.game(), rules, arguments_for(rules), budget,
                      {SearchTime::for_a_combination});
    // A position shows some of its rules.
    row.rules = spelled_out(study.game().rules(), {});
    row.position = study.game().format(study.root());
    if (!study.lease({FullSolve::if_worthwhile}).table) {
      if (!alone) return false;
      if (!searching_) return true;
    }
    row.answer = study.ask({.line = false});
    row.status = row.answer->complete ? Status::solved : Status::too_large;
    if (!row.answer->complete) row.message = "not proved within the search's budget";
    if (choice_.measures.empty()) return true;
    Measurer measurer(study.solver(), study.root(), study.question(), budget);
    row.measures = choice_.take(measurer, &row.message);
    row.game = request_.game().make(study.game().rules());
    return true;
  }

  const Request& request_;
  Rules rules_;
  Arguments without_table_;
  MeasureChoice choice_;
  Playtester playtester_;
  std::optional<BalanceSettings> balance_;
  bool asks_for_playtests_ = false;
  bool estimating_ = false;
  bool searching_ = true;
};

void judge_row(const Request& request, const Document& wanted, const Rules& rules, SweepRow& row) {
  row.unmet.emplace();
  try {
    if (row.status == SweepRow::Status::invalid) throw InputError(row.message);
    const ClaimSetting setting{request.game(), rules, row.varied};
    const auto budget = [&] {
      const Budget fresh = request.fresh_budget();
      return fresh.deadline ? fresh : fresh.within(static_cast<int>(SearchTime::for_a_combination));
    };
    for (const Judgement& claim :
         judge_claims(read_claims(wanted, request.catalog(), &setting), budget)) {
      if (claim.ruling != Ruling::holds) row.unmet->push_back(claim.id);
    }
  } catch (const InputError& error) {
    // A claim's position or move may not exist under this row's rules.
    row.unmet->emplace_back("all");
    if (row.message.empty()) row.message = error.what();
  }
}

Exit sweep(Request& request) {
  std::vector<Axis> axes = axes_of(request);
  const Sweep sweeper(request);
  std::optional<Document> wanted;
  if (const auto path = request.arguments().text("want")) {
    const ClaimSetting present{request.game(), sweeper.rules(), {}};
    // A mistake in the file is refused before the rows take their time.
    read_claims(wanted.emplace(Document::read(*path)), request.catalog(), &present);
  }
  const bool each = request.arguments().has("each");
  const std::vector<Variant> variants =
      each ? single_changes(sweeper.rules(), axes) : variants_of(axes);
  SweepResult result{request.game().info,
                     sweeper.rules(),
                     axes,
                     sweeper.arguments().text("position"),
                     sweeper.arguments().text("moves"),
                     sweeper.rows(variants),
                     each};
  if (wanted) {
    for (SweepRow& row : result.rows) judge_row(request, *wanted, sweeper.rules(), row);
    std::ranges::stable_partition(result.rows, &SweepRow::meets);
  }
  // What no combination accepts is a fault of the command, such as an illegal move.
  if (std::ranges::count(result.rows, SweepRow::Status::invalid, &SweepRow::status) ==
      std::ssize(result.rows)) {
    throw InputError(result.rows.front().message);
  }
  if (result.position && request.game().infer_rules)
    request.game().infer_rules(*result.position, result.rules);
  request.answer(sweep_json(result), [&] { return sweep_text(result); },
                 {{".csv", [&] { return sweep_csv(result); }}});
  if (was_interrupted()) throw Stopped("interrupted before every combination was worked out");
  return Exit::answered;
}

Flags flags_for(const GameEntry& game) {
  Flags flags = playtester_of(game).flags;
  if (is_two_player(game)) {
    flags =
        measure_flags() + position_flags() + engine_flags(SearchTime::for_a_combination) + flags;
    flags.push_back(balance_switch());
    flags.back().excludes = {"players", "baseline"};
    flags.push_back(effort_flag());
    flags.back().needs = {"balance"};
  }
  // A table file has one set of rules.
  std::erase_if(flags,
                [](const Flag& flag) { return flag.name == "save" || flag.name == "replace"; });
  return flags;
}

}  // namespace

Action sweep_action() {
  return {.name = "sweep",
          .summary = "solve every combination of some rule options; playtest flags add estimates",
          .order = 30,
          .examples = {"solve GAME sweep --vary NAME=A,B --vary OTHER=2..4 -o sweep.csv",
                       "solve GAME sweep --each --want claims.json"},
          .flags = {vary_flag(),
                    {"each", "",
                     "change each option alone, and show the value beside a playtest's balance"},
                    want_flag()},
          .applies =
              [](const GameEntry& game) {
                return !game.info.options.empty() && playtester_of(game).run;
              },
          .game_flags = flags_for,
          .run = sweep,
          .formats = {".csv"}};
}

}  // namespace solve::tools
