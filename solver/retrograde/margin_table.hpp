// Margins by retrograde analysis, in games that may loop.
#pragma once

#include <memory>
#include <vector>

#include "solver/model/any_game.hpp"
#include "solver/model/margin.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {

/// The margin of every position that follows a root. The game must outlive it. Threads may share
/// it.
class MarginTable final : public MarginOracle {
 public:
  struct Entry {
    int margin = 0;
    /// To the end, when both keep the margin, the winner hurries and the loser delays.
    int plies = 0;
  };

  /// Throws ResourceError past the budget.
  MarginTable(const AnyGame& game, const State& root, const Budget& budget);

  /// Null for a position that does not follow the root.
  const Entry* probe(const State& state) const;
  std::uint64_t bytes() const { return space_->own_bytes() + entries_.size() * sizeof(Entry); }

  std::optional<int> margin(const State& state, Value value, const Budget& budget) override;
  std::optional<bool> reaches(const State& state, int margin, const Budget& budget) override;
  std::optional<int> plies(const State& state, int margin, const Budget& budget) override;
  std::optional<bool> can_loop() const override { return can_loop_; }

 private:
  std::unique_ptr<Space> space_;
  /// The slots before each tier, and then all.
  std::vector<std::uint64_t> starts_;
  std::vector<Entry> entries_;
  bool can_loop_ = false;
};

}  // namespace solve
