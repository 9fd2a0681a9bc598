#pragma once

#include <cstdint>
#include <optional>

#include "solver/base/budget.hpp"
#include "solver/model/lessons.hpp"
#include "solver/model/state.hpp"

namespace solve::search {

/// A search for one question with no horizon: can a side avoid losing? It needs no distances, so
/// it can merge and prune far more than alpha-beta. Oracle describes the methods.
class WeakSolver {
 public:
  virtual ~WeakSolver() = default;

  virtual std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) = 0;
  virtual bool was_inside(const State& state, bool our_turn) const = 0;
  virtual void take_as_proved(const State& state, bool our_turn, bool holds) = 0;
  virtual void learn(const Lessons& lessons) = 0;
  virtual Lessons give_lessons() = 0;
  virtual std::uint64_t nodes() const = 0;
};

}  // namespace solve::search
