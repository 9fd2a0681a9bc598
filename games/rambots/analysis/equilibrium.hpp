// A two-player round as a zero-sum matrix game. Rows are the programs of the setup's first
// robot, columns those of its second, and a strategy's number is its Program::code.
#pragma once

#include "games/rambots/scenario.hpp"
#include "solver/matrix/double_oracle.hpp"

namespace solve::rambots {

/// Each side may play any program of up to `actions` actions; the scenario's own are not read.
matrix::Equilibrium solve_round(const Scenario& scenario, int actions, const Budget& budget);

}  // namespace solve::rambots
