// One robot's best programs, by its exact payoff.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/scenario.hpp"
#include "solver/base/budget.hpp"

namespace solve::rambots {

/// find_best_programs answers the first three, and sampled.hpp the last.
enum class Against { known, worst, average, sampled };

/// A reply graph covers the programs of one robot, the one with the most. The combinations of the
/// other robots' programs are tried one by one, and past this many `best` refuses at once. For the
/// worst case, only the rivals' programs count.
inline constexpr std::uint64_t most_listed_programs = 10'000'000;

struct BestQuestion {
  Colour robot;
  /// What each robot may play, by colour. Under `known`, the others have one program each.
  std::vector<Choices> choices;
  Against against;
  std::size_t places;
  /// A program to measure beside the best ones.
  std::optional<Program> written{};
};

struct BestProgram {
  Program program;
  /// The payoff; for an average, its sum over the others' combinations.
  std::int64_t total;
  /// For the worst case: programs that hold it to that payoff, its own among them.
  Programs refutation{};
};

struct BestAnswer {
  /// The best first. Ties go to the better standing (standing.hpp) if the others play their known
  /// programs or else stand still, and then by Program::code.
  std::vector<BestProgram> leaders;
  std::optional<BestProgram> written;
  /// Against known programs: how many of the robot's get each payoff.
  std::map<int, std::uint64_t> payoff_counts;
};

/// Whether the worst case against these choices takes seconds, and not hours.
bool is_worst_case_in_reach(const BestQuestion& question);

/// The ways to fill the others' programs.
Uint128 combinations_of_others(const BestQuestion& question);

/// Throws ResourceError past the budget, or as soon as it is plain that time will run out.
BestAnswer find_best_programs(const Scenario& scenario, const BestQuestion& question,
                              const Budget& budget);

}  // namespace solve::rambots
