// Positions that can arise in play, in which the player to move wins by one idea alone.
#pragma once

#include <map>
#include <vector>

#include "solver/api/solver.hpp"

namespace solve {

struct Puzzle {
  State position;
  /// Best play to the end. Its length is the distance.
  std::vector<NamedMove> line{};
  /// Every winning move. They all lead to one idea.
  std::vector<std::string> solutions{};
  /// How many different ideas (see AnyGame::idea) do not win.
  int wrong_ideas = 0;
  /// The move that looks best one ply ahead does not win.
  bool natural_move_fails = false;
};

struct PuzzleSettings {
  /// The moves that the winner makes.
  int turns = 3;
  std::size_t count = 10;
  std::uint64_t seed = 1;
};

struct Puzzles {
  /// No two have the same AnyGame::idea. The easiest comes first.
  std::vector<Puzzle> found;
  /// Whether every position was looked at, rather than those of some random games.
  bool is_exhaustive = false;
  std::uint64_t games = 0;
  /// How many puzzles of each length, in the winner's turns, were seen.
  std::map<int, std::uint64_t> met{};
  /// False if time ran out first.
  bool complete = true;
};

/// The lease needs an oracle, and memory for the positions that were seen.
Puzzles find_puzzles(const Lease& lease, const State& root, const PuzzleSettings& settings);

}  // namespace solve
