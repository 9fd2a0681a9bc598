// Margins by retrograde analysis, in games that may loop.
#pragma once

#include <memory>
#include <vector>

#include "solver/model/any_game.hpp"
#include "solver/model/margin.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {

/// The margin of every position that follows a root. The game must outlive it.
class MarginTable final : public MarginOracle {
 public:
  /// Throws ResourceError past the budget.
  MarginTable(const AnyGame& game, const State& root, const Budget& budget);

  /// Nothing for a position that does not follow the root. Threads may share it.
  std::optional<int> probe(const State& state) const;
  std::optional<int> margin(const State& state, Value /*value*/,
                            const Budget& /*budget*/) override {
    return probe(state);
  }
  std::uint64_t bytes() const { return space_->own_bytes() + margins_.size() * sizeof(int); }

 private:
  std::unique_ptr<Space> space_;
  /// The slots before each tier, and then all.
  std::vector<std::uint64_t> starts_;
  std::vector<int> margins_;
};

}  // namespace solve
