// How many keys a hashed solve would store, by capture and recapture. Several beams go through the
// game independently, each keeping a random few positions a ply. The more keys they find in common,
// the smaller the game.
#pragma once

#include <optional>
#include <string>

#include "solver/model/any_game.hpp"

namespace solve {

struct SizeSample {
  /// A beam found every key without dropping any, so the three figures are equal.
  bool is_exact = false;
  double keys = 0;
  /// A lower bound, which holds however unevenly play reaches the keys.
  double low = 0;
  /// Nothing if the beams hardly met, and the game has no guess of its own.
  std::optional<double> high{};
  /// Of memory, at the peak of a solve: with all tiers held, and with finished ones on disk.
  double bytes_a_key = 0;
  double spilling_bytes_a_key = 0;

  /// "about 47,000,000 positions (31,000,000 to 95,000,000)".
  std::string text() const;
};

/// `quick` tells a small game from a large one in milliseconds. `full` takes tenths of a second.
enum class SampleEffort : std::uint8_t { quick, full };

/// The same for any thread count. Throws Stopped when the budget expires.
SizeSample sample_size(const AnyGame& game, const State& root, SampleEffort effort,
                       const Budget& budget);

}  // namespace solve
