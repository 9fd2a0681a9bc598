#include "tools/results/measures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/text.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

using Unit = Measure::Unit;
constexpr std::size_t most_slips = 100;

Json share(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? Json() : Json(static_cast<double>(part) / static_cast<double>(whole));
}

Json openings_worth(Measurer& measurer, const char* value) {
  return std::ranges::count_if(measurer.openings(),
                               [&](const Json& move) { return move["value"] == value; });
}

/// The second player takes whichever side the opening favours, so only a drawn opening holds.
Json value_with_swap(Measurer& measurer, double /*slip*/) {
  if (measurer.openings().empty()) return {};
  return openings_worth(measurer, "draw") > 0 ? "draw" : "loss";
}

void add_error_room(std::vector<Measure>& all) {
  const auto add = [&](const char* name, Unit unit, const char* help,
                       Json (*of)(const ErrorRoom&)) {
    all.push_back(
        {name, unit, help, [of](Measurer& measurer, double) { return of(measurer.room()); }});
  };
  add("winner_turns", Unit::count, "positions that the winner can face while keeping the win",
      [](const ErrorRoom& room) -> Json { return room.winner_turns(); });
  add("choices", Unit::count, "of those, with two options or more",
      [](const ErrorRoom& room) -> Json { return room.choices(); });
  add("only_moves", Unit::count, "choices where one option alone wins",
      [](const ErrorRoom& room) -> Json { return room.only_moves(); });
  add("only_move_share", Unit::share, "their share of the choices",
      [](const ErrorRoom& room) { return share(room.only_moves(), room.choices()); });
  add("only_ideas", Unit::count, "choices where one idea alone wins",
      [](const ErrorRoom& room) -> Json { return room.only_ideas(); });
  add("only_idea_share", Unit::share, "their share of the choices",
      [](const ErrorRoom& room) { return share(room.only_ideas(), room.choices()); });
  add("forced_only_moves", Unit::count, "only-moves that the loser can force in one game",
      [](const ErrorRoom& room) -> Json { return room.forced_only_moves(); });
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
       {std::pair{"winning", "win"}, {"drawing", "draw"}, {"losing", "loss"}}) {
    all.push_back(
        {fmt::format("{}_openings", name), Unit::count,
         fmt::format("first moves that lead to a {}", value),
         [worth = value](Measurer& measurer, double) { return openings_worth(measurer, worth); }});
  }
  all.push_back({"swap", Unit::value,
                 "first player's result if the second may swap sides after one move",
                 value_with_swap});
  all.push_back({"openings", Unit::list, "the value of each first move",
                 [](Measurer& measurer, double) { return measurer.openings(); }});
}

std::vector<double> slip_rates(const Arguments& arguments) {
  std::vector<double> rates;
  for (const std::string& text : arguments.list("slip")) {
    const auto rate = parse_real(text);
    if (!rate || *rate < 0 || *rate > 1) {
      throw InputError(
          fmt::format("--slip takes rates from 0 to 1, such as 0.05,0.1, not {}", in_quotes(text)));
    }
    rates.push_back(*rate);
  }
  if (rates.size() > most_slips)
    throw InputError(fmt::format("--slip takes at most {} rates", most_slips));
  return rates;
}

}  // namespace

const SolvedGraph& Measurer::graph() {
  if (graph_) return *graph_;
  const AnyGame& game = study_.game();
  const Table& table = study_.table(root_);
  Budget budget = study_.budget();
  budget.memory -= std::min(budget.memory, table.bytes());
  if (root_ == game.start() && table.counts()) {
    // The moves between the classes take about as much again.
    PositionGraph::require_room(2 * table.counts()->positions() / game.symmetry_count(), budget);
  }
  graph_ = std::make_unique<SolvedGraph>(game, table, root_, budget);
  return *graph_;
}

const ErrorRoom& Measurer::room() {
  if (room_) return *room_;
  require_a_winner(study_.table(root_).probe(root_));
  const SolvedGraph& solved = graph();
  // Each takes one thread. The order, which the graph keeps, is for the measures of whole games.
  const bool has_an_order = study_.game().can_loop() == false;
  parallel_each(has_an_order ? 2 : 1, [&](std::uint64_t part) {
    if (part == 0) room_ = std::make_unique<ErrorRoom>(solved);
    if (part == 1) solved.order();
  });
  return *room_;
}

const PlayStatistics& Measurer::play(double slip) {
  if (!play_.contains(slip)) play_[slip] = play_statistics(graph(), slip);
  return play_[slip];
}

Json Measurer::openings() {
  Json result = position_result(study_, root_, {.line = false, .moves = true});
  if (result["complete"] == false ||
      result["moves"].size() != named_moves(study_.game(), root_).size()) {
    throw ResourceError("not every opening was proved; allow more --time, without --value-only");
  }
  return std::move(result["moves"]);
}

Json Measure::of(Measurer& measurer, double slip) const {
  try {
    if (needs_no_loops) require_no_loops(measurer.study().game());
    Json figure = compute(measurer, slip);
    // Long sums are not exact in their last digits, and a certain win should read 1.
    return figure.is_number_float()
               ? Json(*parse_real(fmt::format("{:.13g}", figure.get<double>())))
               : figure;
  } catch (const Inapplicable& error) {
    throw Inapplicable(name + ": " + error.what());
  }
}

std::string Measure::text(const Json& figure) const {
  if (!figure.is_number_float()) return scalar_text(figure);
  return unit == Unit::share ? percent(figure.get<double>())
                             : fmt::format("{:.2f}", figure.get<double>());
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

Flags measure_flags() {
  return {{.name = "measure",
           .value = "A,B",
           .help = "exact measures to add, such as only_move_share,survival, or all",
           .repeats = true},
          {.name = "slip",
           .value = "E,F",
           .help = with_default("chances of a random move, for survival and slipping play",
                                default_slip),
           .repeats = true}};
}

MeasureChoice::MeasureChoice(const Arguments& arguments)
    : MeasureChoice(arguments.has("slip") && !arguments.has("measure")
                        ? std::vector<std::string>{"survival"}
                        : arguments.list("measure"),
                    slip_rates(arguments)) {}

MeasureChoice::MeasureChoice(const std::vector<std::string>& names, std::vector<double> rates)
    : slips(std::move(rates)), all(std::ranges::count(names, "all") > 0) {
  if (slips.empty()) slips.push_back(default_slip);
  for (const std::string& name : names) {
    if (name != "all") measures.push_back(&measure_named(name));
  }
  if (!all) return;
  for (const Measure& measure : all_measures()) measures.push_back(&measure);
}

Json MeasureChoice::figures(Measurer& measurer, std::string* refusal) const {
  Json figures = Json::object();
  for (const Measure* measure : measures) {
    try {
      Json figure;
      if (!measure->by_slip) figure = measure->of(measurer, 0);
      for (const double slip : slips) {
        if (measure->by_slip) figure[fmt::format("{}", slip)] = measure->of(measurer, slip);
      }
      figures[measure->name] = std::move(figure);
    } catch (const Inapplicable& reason) {
      if (all) continue;
      if (refusal == nullptr) throw;
      *refusal = reason.what();
    }
  }
  return figures;
}

std::vector<FlatFigure> flat_figures(const Json& figures) {
  std::vector<FlatFigure> flat;
  for (const auto& [name, figure] : figures.items()) {
    const Measure& measure = measure_named(name);
    if (measure.by_slip) {
      for (const auto& [slip, own] : figure.items()) {
        flat.push_back({fmt::format("{}({})", name, slip), &measure, &own});
      }
    } else if (measure.unit != Unit::list) {
      flat.push_back({name, &measure, &figure});
    }
  }
  return flat;
}

std::string measures_text(const Json& figures) {
  std::vector<Row> rows;
  for (const auto& [name, measure, figure] : flat_figures(figures)) {
    rows.push_back({name, measure->text(*figure), measure->help});
  }
  std::string text = rows.empty() ? "" : "\nMeasures:\n" + text_table(rows);
  if (!figures.contains("openings")) return text;
  rows.clear();
  for (const Json& move : figures["openings"])
    rows.push_back({scalar_text(move["move"]), verdict_text(move)});
  return text + "\nOpenings, for the player who makes them:\n" + text_table(rows);
}

}  // namespace solve::tools
