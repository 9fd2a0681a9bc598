#pragma once

#include <cstdint>
#include <vector>

#include "solver/model/any_game.hpp"

namespace solve::tools {

struct PerftResult {
  const AnyGame& game;
  State position;
  /// `sequences[n]` counts the move sequences of n + 1 plies.
  std::vector<std::uint64_t> sequences;
  /// False if the count was stopped before the depth that was asked for.
  bool complete = true;
};

}  // namespace solve::tools
