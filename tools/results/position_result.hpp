// What is proved about one position: the results of the summary, `analyze`, `explain` and
// `puzzles`.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "solver/analysis/balance/balance.hpp"
#include "solver/analysis/measures/measures.hpp"
#include "solver/analysis/sheets/puzzles.hpp"
#include "solver/analysis/sheets/rules_of_thumb.hpp"
#include "solver/analysis/sheets/sheet.hpp"
#include "solver/proofs/proof_output.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/gallery.hpp"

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
  std::optional<WrittenProof> proof{};
  /// Estimates in place of a value: for the summary, and for `analyze`.
  std::optional<Balance> balance{};
  std::optional<Recommendation> recommendation{};
};

PositionResult summary_result(const Study& study, const MeasureChoice& choice,
                              const std::optional<std::string>& proof_path);

/// What the game calls the player to move, and the other one. A name that it lacks is empty.
std::array<std::string, 2> side_names(const PlayedGame& game, const State& state);

/// What a game adds to its summary or its report, in both forms.
// NOLINTNEXTLINE(bugprone-exception-escape): it sees a throw that an empty Json never reaches
struct Addendum {
  Json keys = Json::object();
  /// Paragraphs that say what those keys hold.
  std::string text;
  /// Of the pictures among the keys.
  Gallery gallery;
  /// False if a budget cut some of it short.
  bool complete = true;
};

struct SheetResult {
  const AnyGame& game;
  Verdict verdict;
  Provenance how;
  Sheet sheet;
  std::vector<MeasuredRule> rules_of_thumb{};
};

struct PuzzlesResult {
  const AnyGame& game;
  State root;
  Provenance how;
  PuzzleSettings settings;
  Puzzles puzzles;
};

/// The winner's sheet, or in a draw that of the seat, which is the first unless it is given.
SheetResult sheet_result(const Study& study, std::optional<Seat> seat, const Budget& budget);
PuzzlesResult puzzles_result(const Study& study, const PuzzleSettings& settings,
                             const Budget& budget);

}  // namespace solve::tools
