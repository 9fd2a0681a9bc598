// `table`: each position's odds and best moves.
#include <deque>
#include <set>

#include <fmt/format.h>

#include "solver/odds/odds_table.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"

namespace solve::tools {
namespace {

/// Rows are written as they are made, since there may be millions.
class OddsListing {
 public:
  OddsListing(Request& request, const OddsStudy& study)
      : request_(request), study_(study), table_(*study.solver().table()) {}

  void write() {
    const bool is_strategy = request_.arguments().has("strategy");
    open(is_strategy);
    if (is_strategy) {
      write_strategy();
    } else {
      // By the number of moves from the root, and the finished positions last.
      const std::span<const Mark> marks = table_.marks();
      for (const Mark mark : std::set(marks.begin(), marks.end())) {
        for (odds::Node node = 0; node < marks.size(); ++node) {
          if (marks[node] == mark) write_row(table_.position(node));
        }
      }
    }
    if (request_.wants_json()) request_.output().write("\n  ]\n}\n");
    request_.output().commit();
  }

 private:
  void open(bool is_strategy) {
    const odds::GameTraits& traits = study_.game().traits();
    std::string opening = fmt::format("position\t{}\tbest\n", odds_heading(traits));
    if (request_.format() == ".csv") {
      opening = csv_row(CsvRow{"position"} + odds_columns(traits.goal) + CsvRow{"best"});
    } else if (request_.wants_json()) {
      Json head = odds_result(study_.solver(), study_.solver().odds_of(study_.root()));
      head["strategy"] = is_strategy;
      request_.add_run_facts(head);
      opening = readable_json(head);
      opening.replace(opening.rfind("\n}"), std::string::npos, ",\n  \"positions\": [");
    }
    request_.output().write(opening);
  }

  odds::PositionOdds write_row(const State& state) {
    request_.budget().check();
    request_.budget().report("writing", rows_, 0);
    odds::PositionOdds own = study_.solver().odds_of(state);
    study_.require_complete();
    const odds::GameTraits& traits = study_.game().traits();
    const std::string position = study_.game().format(state);
    const std::string best = fmt::to_string(fmt::join(own.best_moves(), " "));
    if (request_.format() == ".csv") {
      request_.output().write(csv_row(CsvRow{position} + interval_cells(own.odds) + CsvRow{best}));
    } else if (request_.wants_json()) {
      Json row = {{"position", position}};
      put_odds(row, own.odds, traits);
      row["best"] = own.best_moves();
      request_.output().write((rows_ == 0 ? "\n    " : ",\n    ") + compact_json(row));
    } else {
      request_.output().write(
          fmt::format("{}\t{}\t{}\n", position, odds_text(own.odds, traits), best));
    }
    ++rows_;
    return own;
  }

  /// The turns that one player can meet while following the strategy, whatever is thrown and
  /// whatever the opponent does.
  void write_strategy() {
    const bool is_for_one = study_.game().traits().is_for_one;
    const bool starts = request_.arguments().text("seat") != "second";
    if (is_for_one && !starts) throw InputError("a game for one has no second seat");
    std::vector<bool> is_seen(2 * std::size_t{table_.size()});
    std::deque<std::pair<State, bool>> waiting;
    const auto reach = [&](const odds::Branch& branch, bool was_own_turn) {
      if (branch.end) return;
      const bool is_own_turn = is_for_one || was_own_turn == (branch.turn == Turn::stays);
      const odds::Node node = table_.find(branch.next);
      const std::size_t place = 2 * std::size_t{node} + (is_own_turn ? 1 : 0);
      if (!is_seen[place] && !table_.is_finished(node))
        waiting.emplace_back(branch.next, is_own_turn);
      is_seen[place] = true;
    };
    reach({study_.root(), Turn::stays}, starts);
    std::vector<odds::Branch> replies;
    for (; !waiting.empty(); waiting.pop_front()) {
      const auto [state, is_own_turn] = waiting.front();
      if (is_own_turn) {
        const odds::PositionOdds own = write_row(state);
        for (const odds::NamedOutcome& outcome : own.choices[*own.best].outcomes) {
          reach(outcome.moves[outcome.best], true);
        }
      } else {
        study_.game().expand(state, replies);
        for (const odds::Branch& reply : replies) reach(reply, false);
      }
    }
  }

  Request& request_;
  const OddsStudy& study_;
  const odds::OddsTable& table_;
  std::uint64_t rows_ = 0;
};

Exit list_odds(Request& request) {
  const OddsStudy study(request);
  study.require_complete();
  OddsListing(request, study).write();
  return Exit::answered;
}

}  // namespace

Action odds_table_action() {
  return {
      .name = "table",
      .summary = "the strategy table: each position's odds and best moves",
      .order = 20,
      .examples = {"solve GAME table -o table.json", "solve GAME table --strategy -o best.csv"},
      .flags = Flags{{"strategy", "", "list only the turns that one player meets in best play"},
                     {.name = "seat",
                      .value = "SEAT",
                      .help = "whose strategy: that of the player to move (first), or the other's",
                      .choices = {"first", "second"},
                      .needs = {"strategy"}}} +
               odds_flags(),
      .run = list_odds,
      .formats = {".csv"}};
}

}  // namespace solve::tools
