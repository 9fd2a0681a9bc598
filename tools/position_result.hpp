// The result of the summary and of `analyze`: what is proved about one position.
#pragma once

#include "solver/analysis/scoring.hpp"
#include "tools/json_fwd.hpp"
#include "tools/study.hpp"

namespace solve::tools {

Scoring score_position(Study& study, const State& state, Wanted wanted);

/// Without counts, measures and `run`.
Json position_result(Study& study, const State& state, Wanted wanted);

/// Sets `best` and `winning` from a table.
void put_best_moves(Json& object, const AnyGame& game, const Table& table, const State& state);

}  // namespace solve::tools
