// The exact measures by name, for summaries, sweeps, reports and claim files.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "solver/analysis/measures/measurer.hpp"

namespace solve {

inline constexpr double default_slip = 0.1;

/// What a measure comes to. It is empty where the measure is not defined, such as a share of none.
using Amount = std::variant<std::monostate, std::uint64_t, double, Value, std::vector<ScoredMove>>;

struct Measure {
  enum class Unit : std::uint8_t { count, share, number, value, list };

  std::string name;
  Unit unit;
  std::string help;
  std::function<Amount(Measurer&, double slip)> compute;
  bool needs_no_loops = false;
  bool by_slip = false;

  /// Throws Inapplicable where the measure does not apply.
  Amount of(Measurer& measurer, double slip) const;
};

const std::vector<Measure>& all_measures();
/// Throws InputError, naming the nearest.
const Measure& measure_named(std::string_view name);

struct Measurement {
  const Measure* measure;
  /// Only for a measure that depends on the slip rate.
  std::optional<double> slip;
  Amount amount;
};

using Measurements = std::vector<Measurement>;

struct MeasureChoice {
  /// The name "all" stands for every measure that applies.
  MeasureChoice(const std::vector<std::string>& names, std::vector<double> rates);

  /// With `refusal`, a measure that does not apply is left out, and the reason is put there.
  Measurements take(Measurer& measurer, std::string* refusal = nullptr) const;

  std::vector<const Measure*> measures;
  std::vector<double> slips;
  bool all = false;
};

}  // namespace solve
