// Describes play to the vector fixed point: a group is a layout, and a state is a side's tokens.
#pragma once

#include "games/ludicitude/layouts.hpp"
#include "solver/retrograde/lanes.hpp"

namespace solve::ludicitude {

lanes::Graph lane_graph(const Ludicitude& game, const LayoutList& layouts, const Seatings& seatings,
                        const Budget& budget);

/// About the most memory that the graph takes, for that many layouts.
double lane_graph_bytes(const Ludicitude& game, double layouts);

}  // namespace solve::ludicitude
