#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "solver/retrograde/space.hpp"

namespace solve {

/// `fastest` uses every hook that the game has. The others are the slow twins that tests use.
enum class Method { fastest, plain, plain_without_unmoves };

struct PlannedTier {
  bool wanted = false;
  bool own_solver = false;
  /// One more than the latest wave among its children.
  int wave = 0;
  /// The last wave that reads it.
  int last_use = 0;
  std::uint64_t cell_bytes = 0;
  std::uint64_t notes_bytes = 0;
  std::uint64_t scratch_bytes = 0;
  std::vector<TierId> children;

  std::uint64_t data_bytes() const { return cell_bytes + notes_bytes; }
  /// The scratch of solving it, or of compressing it afterwards if that is more.
  std::uint64_t saving_scratch_bytes() const { return std::max(scratch_bytes, data_bytes() / 2); }
};

/// The order in which tiers are solved, and what that costs.
struct Plan {
  /// Plans the tiers that `roots` depend on, or every tier if there is no root.
  Plan(const Space& space, std::span<const TierId> roots, Method chosen, const Budget& budget);

  /// The peak when every cell stays in memory.
  std::uint64_t resident_bytes(int threads) const;
  /// The least that will do when solved tiers can be read back from a file.
  std::uint64_t spilling_bytes() const;

  Method method;
  /// By tier.
  std::vector<PlannedTier> tiers;
  /// The tiers of a wave are independent, and come largest first.
  std::vector<std::vector<TierId>> waves;
  bool covers_every_tier = true;
  std::uint64_t slots = 0;
  std::uint64_t cell_bytes = 0;
  std::uint64_t notes_bytes = 0;
  /// The numbering and this plan.
  std::uint64_t fixed_bytes = 0;
};

/// Throws ResourceError, saying what is needed, if it is more than the budget's memory.
void require_memory(double bytes, double slots, const Budget& budget);

}  // namespace solve
