// The exact measures by name, for summaries, sweeps and claim files.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "solver/analysis/error_room.hpp"
#include "solver/analysis/play_statistics.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

inline constexpr double default_slip = 0.1;

/// Works out what the measures of one position share, each part when it is first needed.
class Measurer {
 public:
  Measurer(Study& study, const State& root) : study_(study), root_(root) {}

  const SolvedGraph& graph();
  const ErrorRoom& room();
  const PlayStatistics& play(double slip);
  /// Each move with its value for the player who makes it, best first.
  Json openings();
  Study& study() { return study_; }

 private:
  Study& study_;
  State root_;
  std::unique_ptr<SolvedGraph> graph_;
  std::unique_ptr<ErrorRoom> room_;
  std::map<double, PlayStatistics> play_;
};

struct Measure {
  enum class Unit { count, share, number, value, list };

  std::string name;
  Unit unit;
  std::string help;
  std::function<Json(Measurer&, double slip)> compute;
  bool needs_no_loops = false;
  bool by_slip = false;

  /// Throws Inapplicable where the measure does not apply.
  Json of(Measurer& measurer, double slip) const;
  std::string text(const Json& figure) const;
};

const std::vector<Measure>& all_measures();
/// Throws InputError, naming the nearest.
const Measure& measure_named(std::string_view name);

/// --measure and --slip.
Flags measure_flags();

struct MeasureChoice {
  explicit MeasureChoice(const Arguments& arguments);
  MeasureChoice(const std::vector<std::string>& names, std::vector<double> rates);

  /// By name. A measure that depends on the slip rate has one figure for each rate.
  /// With `refusal`, one that does not apply is left out, and the reason is put there.
  Json figures(Measurer& measurer, std::string* refusal = nullptr) const;

  std::vector<const Measure*> measures;
  std::vector<double> slips;
  /// Under `all`, a measure that does not apply is left out in place of being refused.
  bool all = false;
};

/// One figure of such a result, under a name such as "survival(0.1)".
struct FlatFigure {
  std::string name;
  const Measure* measure;
  const Json* figure;
};

/// Lists are left out.
std::vector<FlatFigure> flat_figures(const Json& figures);
std::string measures_text(const Json& figures);

}  // namespace solve::tools
