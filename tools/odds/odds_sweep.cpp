// `sweep`: the odds under each combination of some options.
#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/text.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/input/document.hpp"
#include "tools/input/question_flags.hpp"
#include "tools/input/variants.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/views/balance_view.hpp"

namespace solve::tools {
namespace {

struct OddsRow {
  bool meets() const { return unmet && unmet->empty(); }

  Variant varied;
  std::string status = "interrupted";
  std::string message{};
  /// Set with the odds. An option may change the goal.
  std::optional<odds::GameTraits> game{};
  odds::Interval odds{};
  std::optional<Balance> balance{};
  /// Under --want: the claims that fail or are unsettled.
  std::optional<std::vector<std::string>> unmet{};
};

OddsRow odds_row(const Request& request, const Variant& variant, const Budget& budget) {
  OddsRow row{variant};
  if (was_interrupted()) return row;
  try {
    with_shortage_reported([&] {
      const OddsStudy study(request.game(), with_variant(request.rules(), variant),
                            request.arguments(), budget);
      row.odds = study.solver().odds_of(study.root()).odds;
      row.game = study.game().traits();
      study.require_complete();
      row.status = "solved";
    });
  } catch (const InputError& error) {
    row.status = "invalid";
    row.message = error.what();
  } catch (const ResourceError& error) {
    if (!was_interrupted()) row.status = "too_large";
    row.message = error.what();
  }
  return row;
}

OddsRow row_with_balance(const Request& request, const Variant& variant) {
  const BalanceSettings settings = balance_settings(request.arguments());
  const Budget budget = timed_for_balance(request.fresh_budget(), settings);
  OddsRow row = odds_row(request, variant, budget_for_the_value(budget));
  if (row.status == "invalid" || was_interrupted()) return row;
  const OddsQuestion question =
      question_for_two(request, with_variant(request.rules(), variant), "--balance");
  try {
    row.balance = with_shortage_reported(
        [&] { return balance_result(*question.game, question.root, settings, budget).balance; });
    if (row.status != "solved") row.status = "estimated";
    row.message.clear();
  } catch (const ResourceError& error) {
    row.message = std::string("no verdict on balance: ") + error.what();
  }
  return row;
}

void judge_odds_row(const Request& request, const Document& wanted, OddsRow& row) {
  row.unmet.emplace();
  try {
    const ClaimSetting setting{request.game(), request.rules(), row.varied};
    for (const Judgement& claim : judge_claims(read_claims(wanted, request.catalog(), &setting),
                                               [&] { return request.fresh_budget(); })) {
      if (claim.ruling != Ruling::holds) row.unmet->push_back(claim.id);
    }
  } catch (const InputError& error) {
    // A claim's position or move may not exist under this row's rules.
    row.unmet->emplace_back("all");
    if (row.message.empty()) row.message = error.what();
  }
}

Json odds_sweep_json(const Request& request, const std::vector<Axis>& axes,
                     const std::vector<OddsRow>& rows) {
  const Rules& rules = request.rules();
  Json json = new_result(request.game().info, rules);
  put_engine(json, odds_engine, std::ranges::all_of(rows, [](const OddsRow& row) {
               return row.status == "invalid" || (row.status == "solved" && row.message.empty() &&
                                                  (!row.balance || row.balance->complete));
             }));
  for (const Axis& axis : axes) {
    json["rules"].erase(axis.name);
    for (const std::string& value : axis.values) {
      json["vary"][axis.name].push_back(option_value_json(rules.option(axis.name), value));
    }
  }
  for (const OddsRow& row : rows) {
    Json own = {{"rules", rules_json(rules)}, {"status", row.status}};
    for (const auto& [name, value] : row.varied) {
      own["rules"][name] = option_value_json(rules.option(name), value);
    }
    if (row.game) put_odds(own, row.odds, *row.game);
    if (row.balance) {
      own["verdict"] = name_of(row.balance->verdict);
      own["balance"] = balance_keys(*row.balance);
    }
    if (!row.message.empty()) own["message"] = row.message;
    if (row.unmet) own.update({{"meets", row.meets()}, {"unmet", *row.unmet}});
    json["rows"].push_back(std::move(own));
  }
  return json;
}

std::string note_of(const OddsRow& row) {
  if (!row.message.empty() || !row.unmet) return printable(row.message);
  return row.meets() ? "meets every claim" : printable("fails " + listed(*row.unmet, "and"));
}

std::string odds_sweep_text(const Request& request, const std::vector<Axis>& axes,
                            const std::vector<OddsRow>& rows) {
  Row names;
  for (const Axis& axis : axes) names.push_back(axis.name);
  const auto first =
      std::ranges::find_if(rows, [](const OddsRow& row) { return row.game.has_value(); });
  const std::string heading = first == rows.end() ? "odds" : odds_heading(*first->game);
  std::vector<Row> table = {names};
  const bool has_balance = request.arguments().has("balance");
  table[0].push_back(heading);
  if (has_balance) table[0].insert(table[0].end(), {"~verdict", "~player", "~first seat's points"});
  table[0].emplace_back();
  for (const OddsRow& row : rows) {
    Row& cells = table.emplace_back();
    for (const auto& [name, value] : row.varied) cells.push_back(printable(value));
    cells.push_back(row.game ? odds_text(row.odds, *row.game) : row.status);
    if (row.game && odds_heading(*row.game) != heading) {
      cells.back() += " (" + odds_heading(*row.game) + ')';
    }
    if (row.balance) {
      const Rung& top = row.balance->ladder.back();
      cells.insert(cells.end(), {std::string(name_of(row.balance->verdict)), top.player,
                                 points_text(top.advantage)});
    }
    cells.resize(table[0].size() - 1);
    cells.push_back(note_of(row));
  }
  return fmt::format("{}, for the player who starts, with best play\n\n{}\n{}",
                     emphasised(request.game().info.title), text_table(table),
                     rules_text(request.rules(), names));
}

std::string odds_sweep_csv(const std::vector<Axis>& axes, const std::vector<OddsRow>& rows) {
  CsvRow names;
  for (const Axis& axis : axes) names.emplace_back(axis.name);
  std::string csv = csv_row(names + CsvRow{"status", "figure", "low", "high", "note", "verdict"});
  for (const OddsRow& row : rows) {
    CsvRow cells;
    for (const auto& [name, value] : row.varied) {
      const auto number = parse_integer(value);
      cells.push_back(number ? CsvCell(*number) : CsvCell(value));
    }
    const CsvRow figure =
        row.game ? CsvRow{odds::key_of(row.game->goal)} + interval_cells(row.odds) : CsvRow(3);
    csv += csv_row(cells + CsvRow{row.status} + figure +
                   CsvRow{note_of(row), row.balance ? name_of(row.balance->verdict) : ""});
  }
  return csv;
}

Exit sweep_odds(Request& request) {
  const std::vector<Axis> axes = typed_axes(request.rules(), request.arguments());
  if (axes.empty()) {
    throw InputError("a sweep needs --vary NAME=A,B for one or more of: " +
                     listed(request.rules().names(), "and"));
  }
  std::optional<Document> wanted;
  if (const auto path = request.arguments().text("want")) {
    const ClaimSetting present{request.game(), request.rules(), {}};
    // A mistake in the file is refused before the rows take their time.
    read_claims(wanted.emplace(Document::read(*path)), request.catalog(), &present);
  }
  std::vector<OddsRow> rows;
  for (const Variant& variant : variants_of(axes)) {
    rows.push_back(request.arguments().has("balance")
                       ? row_with_balance(request, variant)
                       : odds_row(request, variant, request.fresh_budget()));
    if (wanted) judge_odds_row(request, *wanted, rows.back());
  }
  // What no combination accepts is a fault of the command, such as an illegal move.
  if (std::ranges::count(rows, "invalid", &OddsRow::status) == std::ssize(rows)) {
    throw InputError(rows.front().message);
  }
  std::ranges::stable_partition(rows, &OddsRow::meets);
  request.answer(odds_sweep_json(request, axes, rows),
                 [&] { return odds_sweep_text(request, axes, rows); },
                 {{".csv", [&] { return odds_sweep_csv(axes, rows); }}});
  if (was_interrupted()) throw Stopped("interrupted before every combination was worked out");
  return Exit::answered;
}

}  // namespace

Action odds_sweep_action() {
  Flags for_balance = balance_flags();
  for (Flag& flag : for_balance) flag.needs = {"balance"};
  return {.name = "sweep",
          .summary = "the odds under every combination of some rule options",
          .order = 30,
          .examples = {"solve GAME sweep --vary NAME=A,B --vary OTHER=2..4 -o sweep.csv"},
          .flags = Flags{vary_flag(), want_flag(), precision_flag(), balance_switch()} +
                   for_balance + position_flags(),
          .run = sweep_odds,
          .formats = {".csv"}};
}

}  // namespace solve::tools
