#include <algorithm>

#include <fmt/format.h>

#include "solver/analysis/graph.hpp"
#include "solver/analysis/strategy.hpp"
#include "solver/base/parallel.hpp"
#include "tools/cli/request.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/csv.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

/// A table can be far larger than its JSON tree would fit, so it is written row by row.
struct TableView {
  std::string opening;
  std::function<std::string(const Json& row)> row;
  std::string separator{};
  std::string closing{};
};

std::string spaced(const Json& moves) {
  return fmt::to_string(fmt::join(moves.get<std::vector<std::string>>(), " "));
}

TableView json_view(Request& request, Json head) {
  request.add_run_facts(head);
  const std::string whole = readable_json(head);
  return {whole.substr(0, whole.rfind("\n}")) + ",\n  \"positions\": [\n",
          [](const Json& row) { return "    " + compact_json(row); }, ",\n", "\n  ]\n}\n"};
}

TableView csv_view(const Study& study) {
  return {
      csv_row({"position", "value", "distance", "best", "winning", "rules"}),
      [rules = study.game().info().name + ' ' + study.game().rules().as_flags()](const Json& row) {
        return csv_row({scalar_text(row["position"]), scalar_text(row["value"]),
                        row["distance"].is_null() ? "" : row["distance"].dump(),
                        spaced(row["best"]), spaced(row["winning"]), rules});
      }};
}

TableView text_view(const Json& head, const std::vector<ListedPosition>& positions) {
  std::size_t width = 8;
  for (const ListedPosition& one : positions) width = std::max(width, one.name.size());
  const auto line = [width](const std::string& position, const std::string& value,
                            const std::string& moves) {
    return fmt::format("{:{}}  {:{}}{}\n", position, width, value, moves.empty() ? 0 : 14, moves);
  };
  return {line("position", "to move", "best moves"),
          [line](const Json& row) {
            return line(scalar_text(row["position"]), verdict_text(row), spaced(row["best"]));
          },
          "", rules_text(head)};
}

Json row_json(const AnyGame& game, const Table& table, const ListedPosition& position,
              Listing listing) {
  Json row = {{"position", position.name}};
  put_verdict(row, Verdict::of(table.probe(position.state)));
  if (listing.strategy) {
    row["best"] = Json::array({first_best_move(game, table, position.state).name});
    row["winning"] = row["best"];
  } else {
    put_best_moves(row, game, table, position.state);
  }
  return row;
}

Exit write_table(Request& request) {
  const Listing listing{request.arguments().has("all"), request.arguments().has("strategy")};
  Study study(request);
  const AnyGame& game = study.game();
  const Table& table = study.table(study.root());
  if (table.counts() && study.starts_at_the_start() && !listing.strategy) {
    PositionGraph::require_room(
        2 * table.counts()->positions() / (listing.all ? 1 : game.symmetry_count()),
        study.budget());
  }
  const auto positions = listed_positions(game, table, study.root(), listing, study.budget());

  Json head = study.new_result();
  head["complete"] = true;
  head["position"] = game.format(study.root());
  put_verdict(head, Verdict::of(table.probe(study.root())));
  study.put_run_facts(head);
  head["strategy"] = listing.strategy;
  head["up_to_symmetry"] = !listing.all;
  const TableView view = request.format() == ".csv" ? csv_view(study)
                         : request.wants_json()     ? json_view(request, head)
                                                    : text_view(head, positions);
  request.output().write(view.opening);
  constexpr std::size_t batch = 4096;
  for (std::size_t first = 0; first < positions.size(); first += batch) {
    study.budget().check();
    study.budget().report("writing", first, positions.size());
    std::vector<std::string> rows(std::min(batch, positions.size() - first));
    parallel_each(rows.size(), [&](std::uint64_t i) {
      rows[i] = (first + i == 0 ? "" : view.separator) +
                view.row(row_json(game, table, positions[first + i], listing));
    });
    for (const std::string& row : rows) request.output().write(row);
  }
  request.output().write(view.closing);
  request.output().commit();
  return Exit::answered;
}

}  // namespace

Action table_action() {
  return {.name = "table",
          .summary = "the strategy table: each position's value and best moves",
          .rank = 20,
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
