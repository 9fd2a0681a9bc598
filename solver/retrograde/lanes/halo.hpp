// A rank's copies of the groups that its links lead to and that other ranks hold.
#pragma once

#include <span>
#include <vector>

#include "solver/retrograde/lanes/lanes.hpp"

namespace solve::lanes {

/// Every rank makes and uses one, at the same steps.
class Halo {
 public:
  /// Renumbers the links' targets: this rank's own groups come first, then the copies.
  Halo(Graph& graph, Exchange& exchange);

  /// The rank's own and the copies.
  std::uint64_t groups() const { return first_copy_.back(); }

  /// Brings the copies up to date, both their marks in `changed` and, where marked, their part of
  /// `data`. Returns whether any rank has a marked group.
  bool refresh(std::span<std::uint8_t> changed, std::span<std::uint8_t> data) const;

 private:
  Exchange& exchange_;
  /// By rank: where the copies of its groups start, and which groups it has copies of.
  std::vector<std::uint64_t> first_copy_;
  std::vector<std::vector<std::uint32_t>> lent_;
  std::uint64_t most_lent_ = 0;
  /// So that the messages of one step stay small.
  std::uint64_t groups_a_step_;
};

}  // namespace solve::lanes
