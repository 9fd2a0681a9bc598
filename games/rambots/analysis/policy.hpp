// How the computer programs a robot. A policy is given the state of the game and never a rival's
// program, so it cannot cheat.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/scenario.hpp"
#include "solver/base/random.hpp"

namespace solve::rambots {

/// - `greedy` draws several programs, plays each while the other robots stand still, and keeps the
///   one with the most goals; of those, one that leaves its next beacon upright, and then nearest.
/// - `random` draws one program. Like `greedy`, it programs as many actions as it can.
/// - `planner` works out what each rival may well play, and answers that: see FictitiousPlay.
enum class Policy { greedy, random, planner };

/// In the order of the enumeration.
inline std::vector<std::string> policy_names() { return {"greedy", "random", "planner"}; }
inline std::string name_of(Policy policy) { return policy_names()[static_cast<int>(policy)]; }

inline constexpr int default_greedy_tries = 100;

/// By colour. A robot with none is not played by the computer.
using Policies = ByColour<std::optional<Policy>>;

/// One round's programs for the robots that have a policy. `greedy` draws `tries` programs.
Programs computer_programs(const Setup& setup, const State& state, const Policies& policies,
                           int tries, Random& random);

/// Programs that leave the robot standing well against these profiles of the others, the best
/// first. It is a beam search: it adds one action at a time, and extends the `width` best programs.
std::vector<Program> plan_programs(const Setup& setup, const State& state, Colour robot,
                                   const Choices& choices, std::span<const Programs> profiles,
                                   std::size_t width);

/// By colour, every program of up to `actions` actions.
std::vector<Choices> open_choices(const State& state, int actions = max_actions);

/// A few likely programs for every robot, by fictitious play: the robots plan against rivals that
/// stand still, and then several times against draws from one another's earlier plans.
class FictitiousPlay {
 public:
  /// `choices` is by colour. The work grows with the square of `effort`; 1 takes milliseconds.
  FictitiousPlay(const Setup& setup, const State& state, std::span<const Choices> choices,
                 int effort, Random& random);

  /// The `planner` policy: the robot's plan that does best against a few draws of the others'.
  Program choose(Colour robot, Random& random) const;

 private:
  std::vector<Programs> draw_profiles(int count, Random& random) const;

  const Setup& setup_;
  State state_;
  ByColour<std::vector<Program>> plans_;
};

}  // namespace solve::rambots
