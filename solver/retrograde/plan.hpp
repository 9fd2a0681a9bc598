#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/retrograde/tier_solver.hpp"

namespace solve {

/// `fastest` uses every hook that the game has. `plain` is the slow twin that tests use.
enum class Method { fastest, plain };

struct PlannedTier {
  bool wanted = false;
  /// Null where the plain solver does the work.
  const TunedSolver* tuned = nullptr;
  /// One more than the latest wave among its children.
  int wave = 0;
  /// The last wave that reads it.
  int last_use = 0;
  std::uint64_t slots = 0;
  /// The bytes of one slot.
  int cell_width = 0;
  int note_width = 0;
  /// For keys that wait on disk, and take memory only while the tier is in use.
  int key_width = 0;
  /// Where one process solves it.
  std::uint64_t scratch_bytes = 0;
  /// Where it is spread: the most slots on one rank, and a rank's scratch.
  std::uint64_t largest_share = 0;
  std::uint64_t spread_scratch_bytes = 0;
  bool can_spread = false;
  std::vector<TierId> children;

  std::uint64_t cell_bytes() const { return slots * cell_width; }
  std::uint64_t notes_bytes() const { return slots * note_width; }
  /// The memory of so many slots.
  std::uint64_t bytes_for(std::uint64_t count) const {
    return count * (cell_width + note_width + key_width);
  }
  std::uint64_t data_bytes() const { return bytes_for(slots); }
  std::uint64_t share_bytes() const { return bytes_for(largest_share); }
};

/// The processes that a plan is for.
struct Team {
  /// For a space that the ranks have numbered together.
  static Team of(const Exchange& exchange, Storage storage) {
    Team team = forecast(exchange.size(), storage);
    if (team.shares_keys) team.known_share = exchange.rank();
    return team;
  }
  /// For a dry run, in which one process numbers the space that the ranks would share.
  static Team forecast(int ranks, Storage storage) {
    return {ranks, storage == Storage::hashed && ranks > 1};
  }

  int ranks = 1;
  /// Each rank has only its share of the keys, so no rank can solve a tier alone.
  bool shares_keys = false;
  /// The one rank whose keys the planner's space holds, unless it holds them all.
  std::optional<int> known_share{};
};

/// The order in which tiers are solved, and what that costs.
struct Plan {
  /// Plans the tiers that `roots` depend on, or every tier if there is no root.
  Plan(const Space& space, std::span<const TierId> roots, Method chosen, const Budget& budget,
       Team ranks = {});

  /// The peak when every cell stays in memory.
  std::uint64_t resident_bytes(int threads) const;
  /// The least that will do for each rank, when solved tiers can be read back from a file.
  std::uint64_t spilling_bytes() const;
  /// What solving a tier takes with its children: on one rank, or on each if it is spread.
  std::uint64_t whole_bytes(TierId id) const;
  std::uint64_t spread_bytes(TierId id) const;
  void require_memory(std::uint64_t bytes, const Budget& budget) const;

  Method method;
  Team team;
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
  /// In a dry run, the part of fixed_bytes that would be on other ranks.
  std::uint64_t others_bytes = 0;
};

/// Throws ResourceError, saying what is needed, if it is more than the budget's memory.
void require_memory(double bytes, double slots, const Budget& budget, int ranks);

}  // namespace solve
