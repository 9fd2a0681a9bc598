#include "tools/results/table_result.hpp"

#include <algorithm>

#include "solver/analysis/graph/position_graph.hpp"

namespace solve::tools {
namespace {

/// `name_of_row` gives the text of a row's position.
template <class Rows, class NameOf>
TableResult table_about(const Study& study, const Verdict& verdict, const Provenance& how, bool all,
                        const Rows& rows, NameOf name_of_row) {
  TableResult result{.game = study.game(),
                     .root = study.root(),
                     .verdict = verdict,
                     .how = how,
                     .up_to_symmetry = !all,
                     .rows = rows.size()};
  for (const auto& row : rows)
    result.widest = std::max(result.widest, std::invoke(name_of_row, row).size());
  return result;
}

}  // namespace

TableResult full_table(const Study& study, bool all) {
  const AnyGame& game = study.game();
  const Lease lease = study.lease({.solve = FullSolve::always, .margins = true});
  if (const auto counts = lease.table->counts(); counts && study.starts_at_the_start()) {
    PositionGraph::require_room(2 * counts->positions() / (all ? 1 : game.symmetry_count()),
                                lease.budget);
  }
  std::vector<ListedPosition> positions = listed_positions(game, study.root(), all, lease.budget);
  TableResult result = table_about(study, lease.play().verdict(study.root()), lease.how(), all,
                                   positions, &ListedPosition::name);
  result.row = [play = lease.play(), positions = std::move(positions)](std::size_t index) {
    const auto& [name, state] = positions[index];
    const Verdict verdict = play.verdict(state);
    return TableRow{name, verdict, play.moves(state, verdict)};
  };
  return result;
}

TableResult strategy_table(const Study& study, std::optional<Seat> seat, bool all) {
  const StrategyAnswer strategy = study.solver().strategy(study.root(), seat, study.budget());
  const Value value = strategy.verdict.at_least;
  std::vector<StrategyRow> rows;
  keeping_the_value(value,
                    [&] { rows = strategy_rows(study.game(), strategy, all, strategy.budget); });
  TableResult result =
      table_about(study, strategy.verdict, strategy.how, all, rows, &StrategyRow::position);
  result.strategy = true;
  if (value == Value::draw) result.holder = seat;
  if (strategy.haven) result.haven = strategy.haven->shelter().description();
  const bool has_scores = study.game().has_margin();
  result.row = [rows = std::move(rows), value, has_scores](std::size_t index) {
    const auto& [position, move, verdict, within_plies] = rows[index];
    TableRow row{position, verdict, {{move}, {}}, within_plies};
    // A move that holds a draw need not win where the opponent has erred, unless it is for the
    // score.
    if (value != Value::draw || (has_scores && verdict.value() == Value::win))
      row.moves.winning = {move};
    return row;
  };
  return result;
}

TableResult book_table(const Study& study, int plies, bool all) {
  Book book = study.solver().book(study.root(), plies, all, study.question(), study.budget());
  TableResult result = table_about(study, book.entries.front().verdict, book.how, all, book.entries,
                                   [](const BookEntry& entry) { return entry.position.name; });
  result.plies = plies;
  result.complete = std::ranges::all_of(book.entries, &BookEntry::complete);
  result.row = [entries = std::move(book.entries)](std::size_t index) {
    const BookEntry& entry = entries[index];
    return TableRow{entry.position.name, entry.verdict, entry.moves, {}, entry.plies};
  };
  return result;
}

}  // namespace solve::tools
