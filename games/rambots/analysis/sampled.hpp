// Advice where no exact answer is in reach: programs are tried against samples of what the others
// may play. One sample finds and orders them, and a second one measures them, so that the luck that
// put a program first does not raise its figure.
#pragma once

#include "games/rambots/analysis/best.hpp"
#include "solver/analysis/playtests/estimate.hpp"

namespace solve::rambots {

/// How the others' programs are drawn: from the `planner` policy, or all equally likely.
enum class Draw { planner, uniform };

struct Sampling {
  Draw draw = Draw::planner;
  /// Profiles of the others in each of the two samples.
  std::uint64_t samples = 1000;
  std::uint64_t seed = 1;
};

struct SampledProgram {
  Program program;
  /// Its mean payoff in the second sample.
  Estimate payoff;
};

struct SampledAnswer {
  /// In the order of the first sample.
  std::vector<SampledProgram> leaders;
  std::optional<SampledProgram> written;
  /// How many programs were compared.
  std::uint64_t candidates = 0;
  /// False if time cut the samples or the search short. Otherwise the seed fixes the answer.
  bool is_complete = true;
};

/// Throws ResourceError if the budget allows no answer at all.
SampledAnswer sample_programs(const Scenario& scenario, const BestQuestion& question,
                              const Sampling& sampling, const Budget& budget);

}  // namespace solve::rambots
