#pragma once

#include <optional>

#include "solver/base/budget.hpp"
#include "solver/model/state.hpp"
#include "solver/outcome.hpp"

namespace solve {

/// Answers questions about Verdict::margin, in a game with scores. Each answer is nothing if the
/// budget expires first, or if a table lacks the position.
class MarginOracle {
 public:
  virtual ~MarginOracle() = default;

  /// `value` is the position's proved value, and so the margin's sign.
  virtual std::optional<int> margin(const State& state, Value value, const Budget& budget) = 0;
  /// Whether the player to move can force a margin of at least `margin`.
  virtual std::optional<bool> reaches(const State& state, int margin, const Budget& budget) = 0;
  /// The plies until the winner has collected the position's margin, which is not 0.
  virtual std::optional<int> plies(const State& state, int margin, const Budget& budget) = 0;
  /// Whether play can loop, if the oracle has seen every position.
  virtual std::optional<bool> can_loop() const { return std::nullopt; }
};

}  // namespace solve
