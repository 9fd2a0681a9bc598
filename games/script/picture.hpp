#pragma once

#include "games/script/datum.hpp"
#include "solver/picture.hpp"

namespace solve::script {

/// Takes what library/picture.lua gives: any of a picture's members, by their names.
Picture picture_in(const Datum& datum);

}  // namespace solve::script
