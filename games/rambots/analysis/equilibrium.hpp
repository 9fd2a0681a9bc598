// A two-player round as a zero-sum matrix game. Rows are the programs of the setup's first
// robot, columns those of its second, and a strategy's number is its Program::code. Each side may
// play any program of up to `actions` actions; the scenario's own programs are not read.
#pragma once

#include "games/rambots/scenario.hpp"
#include "solver/matrix/double_oracle.hpp"

namespace solve::rambots {

inline constexpr int most_rounds_solved = 10;

/// The game whose payoff counts the goals and wins of `rounds` rounds, with the strategies of its
/// first round. Among equal programs it prefers those that stand better (standing.hpp).
/// Out of time or memory, it returns the bounds that it proved.
matrix::Equilibrium solve_rounds(const Scenario& scenario, int actions, int rounds,
                                 const Budget& budget);

// The last round that counts, as a matrix game. Its payoffs are whole numbers that depend on the
// goals alone, so reply graphs find a best response without playing every program.

/// How to choose among best responses: the shortest, or the best standing, which costs more.
enum class Ties { shortest, standing };

/// `scenario` must outlive the result.
matrix::ImplicitGame last_round_game(const Scenario& scenario, int actions, Ties ties);

/// The end of a two-player round in which `side` plays `own`.
State play_strategies(const Setup& setup, const State& start, matrix::Side side, const Program& own,
                      const Program& theirs);

}  // namespace solve::rambots
