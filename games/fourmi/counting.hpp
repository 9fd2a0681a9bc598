// Counts that need no solve. A position is stable if no piece floats.
#pragma once

#include <cstdint>

#include "games/pyramid/pyramid.hpp"

namespace solve::fourmi {

/// The classes up to symmetry among the pyramid's stable positions, given the number of those
/// positions.
std::uint64_t count_classes(const pyramid::Pyramid& pyramid, std::uint64_t positions);

/// About how many slots the dense ranking has.
double estimated_slots(const pyramid::Pyramid& pyramid);

}  // namespace solve::fourmi
