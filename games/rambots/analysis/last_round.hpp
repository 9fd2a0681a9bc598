// The last round that counts, as a matrix game. Its payoffs are whole numbers that depend on the
// goals alone, so reply graphs find a best response without playing every program.
#pragma once

#include "games/rambots/scenario.hpp"
#include "solver/matrix/double_oracle.hpp"

namespace solve::rambots {

/// How to choose among best responses: the shortest, or the best standing, which costs more.
enum class Ties { shortest, standing };

/// Sides and strategies are those of equilibrium.hpp. `scenario` must outlive the result.
matrix::ImplicitGame last_round_game(const Scenario& scenario, int actions, Ties ties);

/// The end of a two-player round in which `side` plays `own`.
State play_strategies(const Setup& setup, const State& start, matrix::Side side, const Program& own,
                      const Program& theirs);

}  // namespace solve::rambots
