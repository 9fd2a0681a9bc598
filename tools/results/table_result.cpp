#include "tools/results/table_result.hpp"

#include <algorithm>
#include <memory>

#include "solver/analysis/book.hpp"
#include "solver/analysis/graph.hpp"
#include "solver/analysis/proving.hpp"

namespace solve::tools {
namespace {

TableResult table_about(const Study& study, const Verdict& verdict, Listing listing) {
  return {study.game(),     study.root(), verdict, study.solver().provenance(study.root()),
          listing.strategy, !listing.all};
}

void fit_to(TableResult& result, const std::vector<ListedPosition>& positions) {
  result.rows = positions.size();
  for (const ListedPosition& one : positions) {
    result.widest = std::max(result.widest, one.name.size());
  }
}

/// A strategy knows that its side wins or holds, and a table knows the rest.
TableRow strategy_row(const Strategy& strategy, const Table* table, const ListedPosition& at) {
  const Strategy::Choice choice = strategy.choice(at.state).value();
  const bool wins = strategy.goal() == Goal::win;
  TableRow row{at.name, {}, {{choice.move.name}, {}}};
  row.verdict.at_least = wins ? Value::win : Value::draw;
  if (table != nullptr) row.verdict = Verdict::of(table->probe(at.state));
  if (!wins) return row;
  row.moves.winning = row.moves.best;
  row.within_plies = choice.plies;
  if (choice.plies == 1) row.verdict.distance = 1;
  return row;
}

}  // namespace

TableResult full_table(const Study& study, Listing listing) {
  const AnyGame& game = study.game();
  const Table& table = study.table(study.root());
  const Budget budget = study.solver().make_room(study.budget());
  if (table.counts() && study.starts_at_the_start() && !listing.strategy) {
    PositionGraph::require_room(
        2 * table.counts()->positions() / (listing.all ? 1 : game.symmetry_count()), budget);
  }
  std::vector<ListedPosition> positions =
      listed_positions(game, table, study.root(), listing, budget);
  TableResult result = table_about(study, Verdict::of(table.probe(study.root())), listing);
  fit_to(result, positions);
  result.row = [&game, &table, listing, positions = std::move(positions)](std::size_t index) {
    const auto& [name, state] = positions[index];
    TableRow row{name, Verdict::of(table.probe(state)), {}};
    if (listing.strategy) {
      row.moves.best = row.moves.winning = {first_best_move(game, table, state).name};
    } else {
      row.moves = best_moves(game, table, state);
    }
    return row;
  };
  return result;
}

TableResult strategy_table(const Study& study, std::optional<Seat> seat, bool all) {
  const StrategySource source = strategy_source(study.solver(), study.root(), study.budget());
  const Verdict verdict = proved_verdict(study, "a strategy");
  const Value value = verdict.at_least;
  const Situation side = side_to_play(study.root(), value, seat);
  const Table* table = study.solver().table_at_hand(study.root());
  if (table != nullptr && value != Value::draw) return full_table(study, {all, true});

  std::shared_ptr<const Strategy> strategy;
  std::vector<ListedPosition> positions;
  keeping_the_value(value, [&] {
    const Goal goal = value == Value::draw ? Goal::hold : Goal::win;
    strategy = std::make_shared<Strategy>(study.game(), source.oracle, side, goal, source.budget);
    positions = strategy_positions(study.game(), *strategy, all, source.budget);
  });
  TableResult result = table_about(study, verdict, {all, true});
  if (value == Value::draw) result.holder = seat;
  if (strategy->haven() != nullptr) result.haven = strategy->haven()->shelter().description();
  fit_to(result, positions);
  const State root = study.game().least_image(study.root());
  result.row = [&game = study.game(), strategy, table, root, verdict,
                positions = std::move(positions)](std::size_t index) {
    TableRow row = strategy_row(*strategy, table, positions[index]);
    if (game.least_image(positions[index].state) == root) row.verdict = verdict;
    row.verdict.margin.reset();
    return row;
  };
  return result;
}

TableResult book_table(const Study& study, int plies, bool all) {
  std::vector<BookEntry> book =
      opening_book(study.solver(), study.root(), plies, all, study.question(), study.budget());
  TableResult result = table_about(study, book.front().verdict, {all, false});
  result.plies = plies;
  result.complete = std::ranges::all_of(book, &BookEntry::complete);
  result.rows = book.size();
  for (const BookEntry& entry : book) {
    result.widest = std::max(result.widest, entry.position.name.size());
  }
  result.row = [book = std::move(book)](std::size_t index) {
    const BookEntry& entry = book[index];
    return TableRow{entry.position.name, entry.verdict, entry.moves, {}, entry.plies};
  };
  return result;
}

}  // namespace solve::tools
