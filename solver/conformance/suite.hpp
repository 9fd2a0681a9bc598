// Checks a game against the contracts of game.hpp, on positions met in seeded random play.
#pragma once

#include <string>
#include <vector>

#include "solver/model/any_game.hpp"

namespace solve {

struct ConformanceCheck {
  enum class Status { passed, failed, skipped };

  std::string name;
  Status status = Status::passed;
  /// The first fault, with its position, or why the check was skipped.
  std::string detail{};
};

struct ConformanceSettings {
  std::uint64_t seed = 1;
  int games = 40;
  /// Checks that need a full solve are skipped past about this many stored positions.
  double most_slots = 3e5;
};

std::vector<ConformanceCheck> check_conformance(const AnyGame& game,
                                                const ConformanceSettings& settings,
                                                const Budget& budget);

}  // namespace solve
