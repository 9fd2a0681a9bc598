#pragma once

#include "solver/analysis/graph/playable.hpp"
#include "tools/pictures/gallery.hpp"

namespace solve::tools {

/// The game as playable.js reads it. Throws Stopped when the budget expires.
Json playable_json(const AnyGame& game, const PlayableGraph& graph, Gallery& gallery,
                   const Budget& budget);

}  // namespace solve::tools
