// The result of the summary and of `analyze`: what is proved about one position.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "solver/analysis/measures/measures.hpp"
#include "solver/proofs/proof_output.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

struct PositionResult {
  const AnyGame& game;
  State position;
  Wanted wanted{};
  Answer answer;
  Question question{};
  /// The rest is for the summary.
  bool with_counts = false;
  std::optional<Measurements> measures{};
  std::optional<ProofFacts> proof{};
};

PositionResult summary_result(const Study& study, const MeasureChoice& choice,
                              const std::optional<std::string>& proof_path);

/// What the game calls the player to move, and the other one. A name that it lacks is empty.
std::array<std::string, 2> side_names(const AnyGame& game, const State& state);

}  // namespace solve::tools
