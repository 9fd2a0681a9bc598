#pragma once

#include <string>

#include "solver/model/any_game.hpp"

namespace solve::tools {

/// Which other boards a picture stands for, as a sentence with a space before it. Empty if the game
/// has no symmetry. Symmetries that do not turn or mirror the picture are shown by an example.
std::string symmetry_sentence(const AnyGame& game);

}  // namespace solve::tools
