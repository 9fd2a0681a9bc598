#include "solver/analysis/measures/measures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve {
namespace {

using Unit = Measure::Unit;

Amount share(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? Amount() : static_cast<double>(part) / static_cast<double>(whole);
}

void add_error_room(std::vector<Measure>& all) {
  const auto add = [&](const char* name, Unit unit, const char* help,
                       Amount (*of)(const ErrorRoom&)) {
    all.push_back(
        {name, unit, help, [of](Measurer& measurer, double) { return of(measurer.room()); }});
  };
  add("winner_turns", Unit::count, "positions that the winner can face while keeping the win",
      [](const ErrorRoom& room) -> Amount { return room.winner_turns(); });
  add("choices", Unit::count, "of those, with two options or more",
      [](const ErrorRoom& room) -> Amount { return room.choices(); });
  add("only_moves", Unit::count, "choices where one option alone wins",
      [](const ErrorRoom& room) -> Amount { return room.only_moves(); });
  add("only_move_share", Unit::share, "their share of the choices",
      [](const ErrorRoom& room) { return share(room.only_moves(), room.choices()); });
  add("only_ideas", Unit::count, "choices where one idea alone wins",
      [](const ErrorRoom& room) -> Amount { return room.only_ideas(); });
  add("only_idea_share", Unit::share, "their share of the choices",
      [](const ErrorRoom& room) { return share(room.only_ideas(), room.choices()); });
  add("forced_only_moves", Unit::count, "only-moves that the loser can force in one game",
      [](const ErrorRoom& room) -> Amount {
        return static_cast<std::uint64_t>(room.forced_only_moves());
      });
  all.back().needs_no_loops = true;
  all.push_back({"survival", Unit::share, "chance that a winner who slips never loses the win",
                 [](Measurer& measurer, double slip) { return measurer.room().survival(slip); },
                 true, true});
  all.push_back({"random_play", Unit::share, "first player's winning chance in random play",
                 [](Measurer& measurer, double) { return measurer.play(1).first_wins; }, true});
}

void add_play(std::vector<Measure>& all, const std::string& style, std::optional<double> rate) {
  const auto add = [&](const char* name, Unit unit, const char* help,
                       double (*of)(const PlayStatistics&)) {
    all.push_back(
        {fmt::format("{}_{}", style, name), unit, fmt::format("{} in {} play", help, style),
         [=](Measurer& measurer, double slip) { return of(measurer.play(rate.value_or(slip))); },
         true, !rate});
  };
  add("advantage", Unit::share, "first player's wins less the second's",
      [](const PlayStatistics& play) { return play.advantage(); });
  add("draws", Unit::share, "drawn games", [](const PlayStatistics& play) { return play.draws; });
  add("length", Unit::number, "mean plies", [](const PlayStatistics& play) { return play.length; });
  add("branching", Unit::number, "mean legal moves a turn",
      [](const PlayStatistics& play) { return play.branching(); });
}

void add_openings(std::vector<Measure>& all) {
  for (const auto& [name, value] :
       {std::pair{"winning", Value::win}, {"drawing", Value::draw}, {"losing", Value::loss}}) {
    const auto is_worth = [worth = value](const ScoredMove& one) {
      return one.verdict.value() == worth;
    };
    all.push_back({fmt::format("{}_openings", name), Unit::count,
                   fmt::format("first moves that lead to a {}", name_of(value)),
                   [is_worth](Measurer& measurer, double) {
                     return static_cast<std::uint64_t>(
                         std::ranges::count_if(measurer.openings(), is_worth));
                   }});
  }
  all.push_back({"swap", Unit::value,
                 "first player's result if the second may swap sides after one move",
                 [](Measurer& measurer, double) {
                   const std::optional<Value> value = measurer.value_with_swap();
                   return value ? Amount(*value) : Amount();
                 }});
  all.push_back({"openings", Unit::list, "the value of each first move",
                 [](Measurer& measurer, double) { return measurer.openings(); }});
}

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

}  // namespace

Amount Measure::of(Measurer& measurer, double slip) const {
  try {
    if (needs_no_loops) require_no_loops(measurer.game());
    Amount amount = compute(measurer, slip);
    // Long sums are not exact in their last digits, and a certain win should read 1.
    if (auto* real = std::get_if<double>(&amount))
      *real = *parse_real(fmt::format("{:.13g}", *real));
    return amount;
  } catch (const Inapplicable& error) {
    throw Inapplicable(name + ": " + error.what());
  }
}

const std::vector<Measure>& all_measures() {
  static const std::vector<Measure> measures = [] {
    std::vector<Measure> all;
    add_error_room(all);
    add_play(all, "random", 1);
    add_play(all, "slipping", std::nullopt);
    add_play(all, "perfect", 0);
    add_openings(all);
    return all;
  }();
  return measures;
}

const Measure& measure_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Measure& measure : all_measures()) {
    if (measure.name == lower_case(trimmed(name))) return measure;
    names.push_back(measure.name);
  }
  throw InputError(unknown_name("measure", name, names));
}

MeasureChoice::MeasureChoice(const std::vector<std::string>& names, std::vector<double> rates)
    : all(std::ranges::count(names, "all") > 0) {
  if (rates.empty()) rates.push_back(default_slip);
  for (const double rate : rates) add_once(slips, rate);
  for (const std::string& name : names) {
    if (name != "all") add_once(measures, &measure_named(name));
  }
  if (!all) return;
  for (const Measure& measure : all_measures()) add_once(measures, &measure);
}

Measurements MeasureChoice::take(Measurer& measurer, std::string* refusal) const {
  Measurements taken;
  for (const Measure* measure : measures) {
    try {
      if (!measure->by_slip) {
        taken.push_back({measure, std::nullopt, measure->of(measurer, 0)});
        continue;
      }
      for (const double slip : slips) taken.push_back({measure, slip, measure->of(measurer, slip)});
    } catch (const Inapplicable& reason) {
      if (all) continue;
      if (refusal == nullptr) throw;
      *refusal = reason.what();
    }
  }
  return taken;
}

}  // namespace solve
