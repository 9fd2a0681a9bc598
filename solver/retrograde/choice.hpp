// Which full solves to try for a position, and in what order.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/model/any_game.hpp"
#include "solver/retrograde/hashed/discovery.hpp"
#include "solver/retrograde/hashed/size_sample.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {

/// The memory for a first try at a position of a large game, in case it leads to only a few others.
inline constexpr std::uint64_t small_hashed_bytes = 32 << 20;

struct Need {
  /// False when a search will do, so that only a solve of modest cost is worth trying.
  bool table = true;
  /// Many positions will follow, so a solve from the start is better than one from here.
  bool many = false;
  /// The question is one that a search answers in full, with no counts and no list of best moves.
  bool suits_search = false;
  std::optional<Storage> storage{};
};

struct Attempt {
  Storage storage;
  State root;
  /// Give up past this, even if there is more.
  std::uint64_t memory = UINT64_MAX;
  /// The estimate of its size, if one was made while choosing it.
  std::optional<SizeSample> sample{};
  /// Give up past this many hashed keys: the sample was wrong.
  std::uint64_t most_keys = UINT64_MAX;
};

/// In the order in which to try them. Never empty if a table is needed.
std::vector<Attempt> attempts_for(const AnyGame& game, const State& state, const Need& need,
                                  const Budget& budget);

/// The attempt's positions, and the tiers to solve: none stands for all.
struct Numbering {
  std::shared_ptr<const Space> space;
  std::vector<TierId> roots;
};

/// Throws ResourceError if the attempt is hashed, and a sample shows that it cannot fit. With
/// `spills`, finished tiers go to disk.
void require_sample_to_fit(const AnyGame& game, const Attempt& attempt, bool spills, int ranks,
                           const Budget& budget);

/// Says what a hashed solve is expected to need. It is for a message, so it ignores the deadline.
std::string expected_size_text(const AnyGame& game, const Attempt& attempt, const Budget& budget);

/// Throws ResourceError, at once if a dense ranking is far past the budget.
Numbering number_positions(const AnyGame& game, const Attempt& attempt, const Budget& budget,
                           const DiscoveryOptions& options = {});

}  // namespace solve
