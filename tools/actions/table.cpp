#include <algorithm>

#include "solver/base/parallel.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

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
    // A book has used its time to prove what it could, and its rows are at hand.
    if (!table.plies) request.budget().check();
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
  constexpr int deepest_book = 1000;
  const Arguments& arguments = request.arguments();
  const auto plies = arguments.integer("plies", 0, deepest_book);
  const bool all = arguments.has("all");
  const Study study(request);
  write_rows(request, plies                       ? book_table(study, static_cast<int>(*plies), all)
                      : arguments.has("strategy") ? strategy_table(study, seat_in(arguments), all)
                                                  : full_table(study, all));
  return Exit::answered;
}

Flags listing_flags() {
  const auto needing = [](Flag flag, const char* other) {
    flag.needs = {other};
    return flag;
  };
  return {{"all", "", "list every position, not one for each class up to symmetry"},
          {"strategy", "", "list only one move at each of the winner's turns, against all replies"},
          needing(strategy_seat_flag(), "strategy"),
          {.name = "plies",
           .value = "N",
           .help = "an opening book: only the positions within N plies, by search if need be",
           .excludes = {"strategy"}},
          needing(value_only_flag(), "plies")};
}

}  // namespace

Action table_action() {
  return {.name = "table",
          .summary = "the strategy table: each position's value and best moves",
          .order = 20,
          .examples = {"solve GAME table -o table.json", "solve GAME table --strategy -o win.csv",
                       "solve GAME table --plies 2 -o book.csv"},
          .flags = listing_flags() + position_flags() + table_flags(),
          .applies = is_two_player,
          .run = write_table,
          .formats = {".csv"}};
}

}  // namespace solve::tools
