#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "solver/base/budget.hpp"
#include "solver/model/and_or_node.hpp"
#include "solver/model/search_update.hpp"

namespace solve::search {

/// A search for one question with no horizon: can a side avoid losing? It needs no distances, so
/// it can merge and prune far more than alpha-beta. Oracle describes the methods.
class WeakSolver {
 public:
  virtual ~WeakSolver() = default;

  virtual std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) = 0;
  virtual std::uint64_t nodes() const = 0;
  /// Whether it has met a limit of its method, and will answer nothing more.
  virtual bool has_given_up() const = 0;

  /// It may leave this to the oracle, by giving nothing.
  virtual std::optional<std::size_t> one_that_reaches(std::span<const AndOrNode> /*nodes*/,
                                                      Goal /*goal*/, const Budget& /*budget*/) {
    return std::nullopt;
  }
  virtual bool was_inside(const State& /*state*/, bool /*our_turn*/) const { return false; }
  virtual void take_as_proved(const State& /*state*/, bool /*our_turn*/, bool /*holds*/) {}
  virtual void receive(const SearchUpdate& /*update*/) {}
  virtual SearchUpdate take_update() { return {}; }
};

/// Called once a search proves to be large. It may return null, and alpha-beta then goes on alone.
using WeakSolverMaker =
    std::function<std::unique_ptr<WeakSolver>(std::uint64_t memory, bool can_loop)>;

}  // namespace solve::search
