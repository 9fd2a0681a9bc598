// Finds every key that play can reach: stage by stage, and within a stage layer by layer.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <vector>

#include "solver/model/any_game.hpp"
#include "solver/retrograde/exchange.hpp"
#include "solver/retrograde/hashed/key_tier.hpp"
#include "solver/retrograde/hashed/spill.hpp"

namespace solve {

/// The ranks and the disk that a discovery may use, and its limit.
struct DiscoveryOptions {
  /// Every rank takes part, with the same memory, and gets only its own shares.
  Exchange& exchange = alone();
  /// Where solved tiers are kept, if not in memory. Finished stages' keys may wait there too.
  std::optional<std::string> spill_folder{};
  /// Past this many on one rank, TooManyKeys is thrown although there is memory left.
  std::uint64_t most_keys = UINT64_MAX;
};

struct DiscoveredStage {
  int stage;
  /// This rank's share.
  KeyTier keys;
  Shares shares;
  /// The later stages that a move leads to.
  std::set<int> next_stages;
  /// Whether any move stays in the stage.
  bool has_moves_inside;
  /// Where the keys are in the spill, if they are not in memory.
  std::optional<std::uint64_t> spilled_at{};
};

struct Discovered {
  /// By rising stage.
  std::vector<DiscoveredStage> stages;
  std::unique_ptr<Spill> spill;
};

/// A discovery that ran out of memory.
class TooManyKeys : public ResourceError {
 public:
  TooManyKeys(std::uint64_t keys, std::uint64_t memory, int ranks);

  std::uint64_t found;
};

/// Appends a position in the form in which the expansion of a move gives it.
void append_reached(const AnyGame& game, const State& state, ReachedList& list);

Discovered discover(const AnyGame& game, std::span<const State> roots, const Budget& budget,
                    const DiscoveryOptions& options);

}  // namespace solve
