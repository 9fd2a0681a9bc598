// The result of the summary and of `analyze`: what is proved about one position.
#pragma once

#include <array>
#include <string>

#include "solver/analysis/scoring.hpp"
#include "tools/cli/study.hpp"
#include "tools/views/json_fwd.hpp"

namespace solve::tools {

Scoring score_position(Study& study, const State& state, Wanted wanted);

/// Without counts, measures and `run`.
Json position_result(Study& study, const State& state, Wanted wanted);

/// What the game calls the player to move, and the other one. A name that it lacks is empty.
std::array<std::string, 2> side_names(const AnyGame& game, const State& state);
/// Sets `sides` to those names, if the game has them.
void put_sides(Json& object, const AnyGame& game, const State& state);

/// Sets `best` and `winning` from a table.
void put_best_moves(Json& object, const AnyGame& game, const Table& table, const State& state);

}  // namespace solve::tools
