// A fixed point that settles 256 positions with one vector.
//
// It suits a game in which each player has a private state of 16 values, such as the tokens still
// to collect, that never changes which moves are legal. A *node* is a position less those two
// states, and its 256 *lanes* are their pairs. Every finished game must be a loss for the mover.
//
// Moves are not listed one by one. Nodes come in *groups* of one shape, and a *link* joins two
// groups through a *wiring* and a *lane map*, which many links share:
//
//      group            wiring            target group
//     node 0  ----------------------->  node 2
//     node 1  ----------------------->  node 0        each wire is one move, in all 256 lanes
//     node 2                            node 1
//
// A game may bar some moves for one turn, such as undoing the last one. So a group's nodes form
// *families*: member 0 may make every move of its family, and member m all but those wired from m.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/retrograde/exchange.hpp"

namespace solve::lanes {

inline constexpr int states = 16;
inline constexpr int lane_count = states * states;

/// The lane, and the cell within a node, of a pair of states.
constexpr int lane_of(int mover, int opponent) { return opponent * states + mover; }

using StateMap = std::array<std::uint8_t, states>;

/// What a move makes of each player's state. In the target, the two have changed roles.
struct LaneMap {
  StateMap mover;
  StateMap opponent;
};

/// Both ends are nodes within their group: member * families + family.
struct Wire {
  std::uint16_t from;
  std::uint16_t to;
};

inline constexpr std::uint32_t max_wirings = 1 << 24;

struct Link {
  std::uint32_t target;
  std::uint32_t wiring : 24;
  std::uint32_t map : 8;
};

enum class Lane : std::uint8_t { unused, lost, open };

/// Where a tier is spread, a rank's graph has only its own groups, which follow those of the rank
/// before. Links name their targets by their numbers among all the groups.
struct Graph {
  std::uint32_t families = 0;
  std::uint32_t members = 0;
  /// By lane, for every node. No move leads from an open lane to an unused one.
  std::array<Lane, lane_count> lanes{};
  std::vector<LaneMap> maps;
  std::vector<std::vector<Wire>> wirings;
  /// Group g has the links from first_link[g] up to first_link[g + 1].
  std::vector<std::uint64_t> first_link{0};
  std::vector<Link> links;
  /// By node: 1 where the mover has lost in every lane. Every other node has a move.
  std::vector<std::uint8_t> finished;

  std::uint64_t groups() const { return first_link.size() - 1; }
  std::uint32_t group_size() const { return families * members; }
  std::span<const Link> links_of(std::uint64_t group) const {
    return {links.data() + first_link[group], links.data() + first_link[group + 1]};
  }
};

/// What solve needs for each node, beside its cells and the graph. A rank needs it too for the
/// nodes of other ranks that its links lead to.
inline constexpr int scratch_bytes_per_node = 64;

/// Fills 256 cells of the format odd_wins for each node. They start as zeros, aligned to 64 bytes.
/// The cells are the same on any processor, and for any number of threads or ranks.
void solve(Graph graph, std::span<std::uint8_t> cells, const Budget& budget,
           Exchange& exchange = alone());

}  // namespace solve::lanes
