#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/analysis/balance/balance.hpp"
#include "solver/analysis/measures/measures.hpp"
#include "solver/analysis/playtests/estimate.hpp"
#include "tools/input/variants.hpp"

namespace solve::tools {

/// One combination of the varied options.
struct SweepRow {
  enum class Status : std::uint8_t { solved, estimated, too_large, invalid, interrupted };

  /// Every option with its value. Those of an invalid row may be out of range.
  Variant rules;
  Status status = Status::interrupted;
  /// Why the row has no answer, or lacks a measure or some games.
  std::string message{};
  /// For a two-player game. The game is kept to name the moves of the measures.
  std::shared_ptr<const AnyGame> game{};
  std::optional<std::string> position{};
  std::optional<Answer> answer{};
  std::optional<Measurements> measures{};
  NamedEstimates estimates{};
  /// Those of the playtest, by seat.
  std::vector<std::string> players{};
  std::optional<Balance> balance{};
  /// False if the playtest was stopped.
  bool has_every_game = true;
  /// The options that this row sets.
  Variant varied{};
  /// Under --want: the claims that fail or are unsettled. None if the row meets them all.
  std::optional<std::vector<std::string>> unmet{};

  bool meets() const { return unmet && unmet->empty(); }
};

struct SweepResult {
  const GameInfo& game;
  /// Those of the options that are not varied.
  Rules rules;
  std::vector<Axis> axes;
  /// As typed.
  std::optional<std::string> position;
  std::optional<std::string> moves;
  std::vector<SweepRow> rows;
  /// Each row changes one option, but for the row of the present rules.
  bool each = false;
};

}  // namespace solve::tools
