#include <algorithm>

#include "solver/analysis/graph.hpp"
#include "solver/analysis/listing.hpp"
#include "solver/base/parallel.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/views/table_view.hpp"

namespace solve::tools {
namespace {

TableResult listed_table(const Study& study, Listing listing) {
  const AnyGame& game = study.game();
  const Table& table = study.table(study.root());
  const Budget budget = study.solver().make_room(study.budget());
  if (table.counts() && study.starts_at_the_start() && !listing.strategy) {
    PositionGraph::require_room(
        2 * table.counts()->positions() / (listing.all ? 1 : game.symmetry_count()), budget);
  }
  std::vector<ListedPosition> positions =
      listed_positions(game, table, study.root(), listing, budget);
  TableResult result{game,
                     study.root(),
                     Verdict::of(table.probe(study.root())),
                     study.solver().provenance(study.root()),
                     listing.strategy,
                     !listing.all,
                     positions.size()};
  for (const ListedPosition& one : positions)
    result.widest = std::max(result.widest, one.name.size());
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

TableView chosen_view(const Request& request, const TableResult& table) {
  if (request.format() == ".csv") return table_as_csv(table);
  if (!request.wants_json()) return table_as_text(table);
  Json head = table_head_json(table);
  request.add_run_facts(head);
  return table_as_json(head);
}

void write_rows(Request& request, const TableResult& table) {
  constexpr std::size_t batch = 4096;
  const TableView view = chosen_view(request, table);
  request.output().write(view.opening);
  for (std::size_t first = 0; first < table.rows; first += batch) {
    request.budget().check();
    request.budget().report("writing", first, table.rows);
    std::vector<std::string> rows(std::min(batch, table.rows - first));
    parallel_each(rows.size(), [&](std::uint64_t i) {
      rows[i] = (first + i == 0 ? "" : view.separator) + view.row(table.row(first + i));
    });
    for (const std::string& row : rows) request.output().write(row);
  }
  request.output().write(view.closing);
  request.output().commit();
}

Exit write_table(Request& request) {
  const Study study(request);
  const Listing listing{request.arguments().has("all"), request.arguments().has("strategy")};
  write_rows(request, listed_table(study, listing));
  return Exit::answered;
}

}  // namespace

Action table_action() {
  return {.name = "table",
          .summary = "the strategy table: each position's value and best moves",
          .order = 20,
          .examples = {"solve GAME table -o table.json", "solve GAME table --strategy -o win.csv"},
          .flags = Flags{{"all", "", "list every position, not one for each class up to symmetry"},
                         {"strategy", "",
                          "list only one winning move against all that the loser can try"}} +
                   position_flags() + table_flags(),
          .applies = is_two_player,
          .run = write_table,
          .formats = {".csv"}};
}

}  // namespace solve::tools
