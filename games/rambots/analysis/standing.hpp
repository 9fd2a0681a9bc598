// A guess at how well a robot is placed for the rounds to come. It orders programs whose payoffs
// are equal, and steers the computer's play. No proved value depends on it.
#pragma once

#include "games/rambots/scenario.hpp"

namespace solve::rambots {

/// Higher is better. Goals count most, then the steps that the robot still needs to ram its next
/// beacon, then the steps that its leading rival needs.
int standing(const Setup& setup, const State& state, Colour robot);

/// How much a round that ends so has raised the robot's standing, cut to fit a byte.
std::int8_t standing_gain(const Scenario& scenario, Colour robot, Board board, Reached reached);

}  // namespace solve::rambots
