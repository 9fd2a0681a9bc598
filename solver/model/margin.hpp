#pragma once

#include <optional>

#include "solver/base/budget.hpp"
#include "solver/model/state.hpp"
#include "solver/outcome.hpp"

namespace solve {

/// Finds Verdict::margin, in a game with scores. One call at a time.
class MarginOracle {
 public:
  virtual ~MarginOracle() = default;

  /// `value` is the position's proved value, and so the margin's sign. Nothing if the budget
  /// expires first, or if a table lacks the position.
  virtual std::optional<int> margin(const State& state, Value value, const Budget& budget) = 0;
};

}  // namespace solve
