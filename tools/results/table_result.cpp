#include "tools/results/table_result.hpp"

#include <algorithm>
#include <memory>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/api/book.hpp"
#include "solver/api/proving.hpp"

namespace solve::tools {
namespace {

TableResult table_about(const Study& study, const Verdict& verdict, bool all) {
  return {.game = study.game(),
          .root = study.root(),
          .verdict = verdict,
          .how = study.solver().provenance(study.root()),
          .up_to_symmetry = !all};
}

template <class Rows, class PositionOf>
void fit_to(TableResult& result, const Rows& rows, PositionOf position_of) {
  result.rows = rows.size();
  for (const auto& row : rows) {
    result.widest = std::max(result.widest, std::invoke(position_of, row).name.size());
  }
}

/// The strategy of best moves, where they are as easy to find as any others, or the score counts.
void list_best_play(const Study& study, const AndOrNode& side, const Budget& budget,
                    TableResult& result) {
  const BestPlay play = study.solver().best_play(study.root(), {}, budget);
  const Budget timed = study.solver().table_at_hand(study.root()) != nullptr
                           ? study.solver().make_room(budget)
                           : study.solver().search_budget({}, budget);
  // The distance is that of play for speed, so a strategy for the score has none.
  const auto verdict_of = [&](const State& state) {
    Verdict verdict = play.verdict(state, {.value_only = true}, timed);
    if (study.game().has_margin()) verdict.distance.reset();
    return verdict;
  };
  const auto listed = strategy_rows(
      study.game(), side, [&](const State& state) { return play.move(state, timed); }, nullptr,
      !result.up_to_symmetry, timed);
  fit_to(result, listed, &StrategyRow::position);
  result.verdict = verdict_of(study.root());
  std::vector<TableRow> rows;
  for (const auto& [position, move] : listed) {
    TableRow& row =
        rows.emplace_back(TableRow{position.name, verdict_of(position.state), {{move}, {}}});
    if (row.verdict.value() == Value::win) row.moves.winning = {move};
    if (!row.verdict.outcome() && !row.verdict.margin) timed.check();
  }
  result.row = [rows = std::move(rows)](std::size_t index) { return rows[index]; };
}

/// A strategy knows that its side wins or holds, and a table knows the rest.
void list_strategy(const Study& study, const AndOrNode& side, Goal goal,
                   const StrategySource& source, TableResult& result) {
  const AnyGame& game = study.game();
  const auto strategy =
      std::make_shared<SolutionTree>(game, source.oracle, side, goal, source.budget);
  Budget rest = source.budget;
  rest.memory -= std::min(rest.memory, strategy->bytes());
  std::vector<StrategyRow> rows = strategy_rows(
      game, side, [&](const State& state) { return strategy->choice(state).value().move; },
      strategy->haven(), !result.up_to_symmetry, rest);
  if (strategy->haven() != nullptr) result.haven = strategy->haven()->shelter().description();
  fit_to(result, rows, &StrategyRow::position);
  result.row = [&game, strategy, table = study.solver().table_at_hand(study.root()),
                root = study.root(), verdict = result.verdict,
                rows = std::move(rows)](std::size_t index) {
    const auto& [at, move] = rows[index];
    TableRow row{at.name, {}, {{move}, {}}};
    row.verdict.at_least = strategy->goal() == Goal::win ? Value::win : Value::draw;
    if (table != nullptr) row.verdict = Verdict::of(table->probe(at.state));
    if (strategy->goal() == Goal::win) {
      row.moves.winning = row.moves.best;
      row.within_plies = strategy->choice(at.state).value().plies;
      if (row.within_plies == 1) row.verdict.distance = 1;
    }
    const bool is_root = game.symmetries_are_trusted()
                             ? game.least_image(at.state) == game.least_image(root)
                             : at.state == root;
    if (is_root) row.verdict = verdict;
    return row;
  };
}

}  // namespace

TableResult full_table(const Study& study, bool all) {
  const AnyGame& game = study.game();
  const Table& table = study.table(study.root());
  const BestPlay play = study.solver().solved_play(study.root(), study.budget());
  const Budget budget = study.solver().make_room(study.budget());
  if (table.counts() && study.starts_at_the_start()) {
    PositionGraph::require_room(2 * table.counts()->positions() / (all ? 1 : game.symmetry_count()),
                                budget);
  }
  std::vector<ListedPosition> positions = listed_positions(game, study.root(), all, budget);
  TableResult result = table_about(study, play.verdict(study.root()), all);
  fit_to(result, positions, std::identity{});
  result.row = [play, positions = std::move(positions)](std::size_t index) {
    const auto& [name, state] = positions[index];
    const Verdict verdict = play.verdict(state);
    return TableRow{name, verdict, play.moves(state, verdict)};
  };
  return result;
}

TableResult strategy_table(const Study& study, std::optional<Seat> seat, bool all) {
  const StrategySource source = strategy_source(study.solver(), study.root(), study.budget());
  TableResult result = table_about(study, proved_verdict(study, "a strategy"), all);
  const Value value = result.verdict.at_least;
  const AndOrNode side = side_to_play(study.root(), value, seat);
  const bool has_table = study.solver().table_at_hand(study.root()) != nullptr;
  result.strategy = true;
  if (value == Value::draw) result.holder = seat;
  keeping_the_value(value, [&] {
    if (study.game().has_margin() || (has_table && value != Value::draw)) {
      list_best_play(study, side, has_table ? study.budget() : source.budget, result);
    } else {
      list_strategy(study, side, value == Value::draw ? Goal::hold : Goal::win, source, result);
    }
  });
  result.how = study.solver().provenance(study.root());
  return result;
}

TableResult book_table(const Study& study, int plies, bool all) {
  std::vector<BookEntry> book =
      opening_book(study.solver(), study.root(), plies, all, study.question(), study.budget());
  TableResult result = table_about(study, book.front().verdict, all);
  result.plies = plies;
  result.complete = std::ranges::all_of(book, &BookEntry::complete);
  fit_to(result, book, &BookEntry::position);
  result.row = [book = std::move(book)](std::size_t index) {
    const BookEntry& entry = book[index];
    return TableRow{entry.position.name, entry.verdict, entry.moves, {}, entry.plies};
  };
  return result;
}

}  // namespace solve::tools
