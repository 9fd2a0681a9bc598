#pragma once

#include <cstdint>
#include <vector>

#include "games/pyramid/pyramid.hpp"

namespace solve::fourmi {

/// Where loose pieces can sit around a core. They must complete no further set of supports, so
/// the counts are not binomials.
struct LoosePieces {
  /// placements[n] is the number of ways to place n of them. It ends at the most that fit.
  std::vector<std::uint64_t> placements;
  /// The base cells of one placement of the most.
  std::uint64_t fullest = 0;
};

/// `sites` are the cells of level 2 whose supports are complete, with that level's first as bit 0.
LoosePieces loose_pieces(const pyramid::Pyramid& pyramid, std::uint64_t sites);

}  // namespace solve::fourmi
