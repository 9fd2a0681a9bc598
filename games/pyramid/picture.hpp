#pragma once

#include "games/pyramid/pyramid.hpp"
#include "solver/picture.hpp"

namespace solve::pyramid {

/// A disc with the cell's name, where it is when the pyramid is seen from above.
Spot spot_from_above(const Pyramid& pyramid, int cell);
/// The same, with the levels drawn apart: the base, and the others in a row below it.
Spot spot_on_its_level(const Pyramid& pyramid, int cell);

}  // namespace solve::pyramid
