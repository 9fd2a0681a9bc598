#pragma once

#include "games/pyramid/pyramid.hpp"
#include "solver/picture.hpp"

namespace solve::fourmi {

/// From above, where every free piece shows.
Picture picture_from_above(const pyramid::Pyramid& pyramid, Uint128 filled);

}  // namespace solve::fourmi
