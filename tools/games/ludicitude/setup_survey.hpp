// The result of `ludicitude setups`: finished set-ups by their value for Blue, who moves first.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "solver/api/solver.hpp"

namespace solve::tools {

struct SetupSample {
  std::uint64_t size;
  std::uint64_t seed;
  int depth;
};

struct SetupSurvey {
  void add(const AnyGame& game, const State& setup, const Verdict& verdict, std::uint64_t weight);

  std::uint64_t count() const { return proved.positions() + unknown; }
  std::uint64_t lost_at_once() const { return by_distance.contains(0) ? by_distance.at(0) : 0; }
  bool is_complete() const { return !sample || count() == sample->size; }

  /// Nothing if every set-up is counted.
  std::optional<SetupSample> sample{};
  Provenance how{};
  Counts proved{};
  std::uint64_t unknown = 0;
  std::map<int, std::uint64_t> by_distance{};
  /// The decided set-up that lasts longest.
  std::optional<std::string> longest{};
};

SetupSurvey every_setup(const AnyGame& game, const Table& table);

/// Out of time, it has the first set-ups of the sample. Throws Stopped if there is none.
SetupSurvey sampled_setups(const AnyGame& game, const SetupSample& sample, const Budget& budget);

}  // namespace solve::tools
