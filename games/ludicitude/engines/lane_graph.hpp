// Describes play to the vector fixed point: a group is a layout, and a state is a side's tokens.
#pragma once

#include "games/ludicitude/engines/layouts.hpp"
#include "solver/retrograde/lanes/lanes.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve::ludicitude {

/// For the layouts whose numbers are in `own`.
lanes::Graph lane_graph(const Ludicitude& game, const LayoutList& layouts, SlotRange own,
                        const Seatings& seatings, const Budget& budget);

/// More than a layout's links come to, on average, under any reading.
int links_per_layout(const Ludicitude& game);

/// About the most memory that the graph takes, for that many layouts.
double lane_graph_bytes(const Ludicitude& game, double layouts);

}  // namespace solve::ludicitude
