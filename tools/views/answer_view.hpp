// The parts of a result that come from the front door.
#pragma once

#include <string>
#include <vector>

#include "solver/analysis/players/played_game.hpp"
#include "solver/api/solver.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

std::string_view name_of(Engine engine);

/// A result's opening keys, `engine` and `complete` among them.
Json new_result(const AnyGame& game, const Provenance& how, bool complete);
/// Sets `counts` and `scope`, if the positions were counted.
void put_counts(Json& result, const std::optional<PositionCounts>& counted_positions);
/// Adds to `run`: the table's storage and slots or the search's nodes, and how a saved solve went.
void put_run_facts(Json& result, const Provenance& how);
/// Sets `sides` to the names of the player to move and of the other, if the game has them.
void put_sides(Json& object, const PlayedGame& game, const State& state);

/// A paragraph on the record that an answer drew on. Empty if it drew on none.
std::string recorded_search_text(const Provenance& how);

std::vector<std::string> names_of(const std::vector<NamedMove>& moves);
/// Each with `move`, `position` and its verdict.
Json scored_moves_json(const AnyGame& game, const std::vector<ScoredMove>& moves);

/// "win", "draw", "loss" or "unknown".
std::string_view value_text(const Verdict& verdict);
/// "win in 18", "draw", "unknown (no result within 9)".
std::string verdict_text(const Verdict& verdict);
/// "fourmi --board square ...": the `rules` column of a CSV file, which --positions reads back.
std::string rules_cell(const PlayedGame& game);
CsvRow verdict_headings();
CsvRow verdict_cells(const Verdict& verdict);

}  // namespace solve::tools
