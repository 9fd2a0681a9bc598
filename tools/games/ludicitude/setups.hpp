// The result of `ludicitude setups`: finished set-ups by their value for Blue, who moves first.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "solver/api/solver.hpp"
#include "tools/cli/game_entry.hpp"
#include "tools/format/json_fwd.hpp"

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
SetupSurvey sampled_setups(const Lease& search, const SetupSample& sample);

/// The value of `setups`, or for a sample of `sample`.
Json survey_json(const SetupSurvey& survey);
/// One paragraph, for a survey of every set-up.
std::string setup_shares_text(const SetupSurvey& survey);

Json setups_json(const AnyGame& game, const SetupSurvey& survey);
std::string setups_text(const AnyGame& game, const SetupSurvey& survey);
/// One row for each value and distance.
std::string setups_csv(const AnyGame& game, const SetupSurvey& survey);

Action setups_action();

}  // namespace solve::tools
