// What the proof of a draw may rely on beside the rules, so that it is no larger than its search.
// A game that offers facts must state and prove each in its manual. Its play cannot loop.
//
// Positions that share a key are variants of it: one board with different reserves, say. The proof
// of one variant also holds for others, and its needs say for which.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "solver/model/and_or_node.hpp"

namespace solve {

class DrawFacts {
 public:
  using Key = std::array<std::uint32_t, 3>;
  /// For each class of variants, the least that we must have of some supply. So the greater of two
  /// needs holds for both their proofs, and the lesser for one of them.
  using Needs = std::array<std::uint8_t, 16>;

  virtual ~DrawFacts() = default;

  /// Whether the facts apply here, and so wherever play leads. The rest is asked only there.
  virtual bool cover(const State& state) const = 0;
  /// Nothing unless we are sure to hold, as we are where the game has ended well for us.
  virtual std::optional<Needs> sure_hold(const AndOrNode& at) const = 0;

  /// These three are for an unfinished game that is no sure hold.
  virtual Key key(const AndOrNode& at) const = 0;
  virtual bool are_met(const Needs& needs, const AndOrNode& at) const = 0;
  /// The needs at a node, for its move to one that has `needs`.
  virtual Needs needs_before(const AndOrNode& at, const AndOrNode& next, Needs needs) const = 0;
};

}  // namespace solve
