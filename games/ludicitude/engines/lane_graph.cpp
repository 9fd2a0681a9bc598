#include <algorithm>
#include <cmath>

#include <boost/unordered/unordered_flat_map.hpp>

#include "games/ludicitude/engines/ranking.hpp"
#include "solver/base/parallel.hpp"
#include "solver/model/state.hpp"

namespace solve::ludicitude {
namespace {

// A lane map turns the corners, after taking none of them or one.
constexpr int takings = 5;

std::uint8_t map_number(int symmetry, Corners taken) {
  return symmetry * takings + std::bit_width(unsigned{taken});
}

std::vector<lanes::LaneMap> lane_maps(const Board& board) {
  std::vector<lanes::LaneMap> maps(symmetries * takings);
  for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
    for (const Corners taken : {0, 1, 2, 4, 8}) {
      lanes::LaneMap& map = maps[map_number(symmetry, taken)];
      for (Corners tokens = 0; tokens <= all_corners; ++tokens) {
        map.mover[tokens] = board.transform(static_cast<Corners>(tokens & ~taken), symmetry);
        map.opponent[tokens] = board.transform(tokens, symmetry);
      }
    }
  }
  return maps;
}

// A move as the seatings see it, with the board left out. Equal patterns share one wiring.
struct Pattern {
  enum Kind : std::uint8_t { step, ridden_block, bare_block, any_block };

  Kind kind;
  std::uint8_t from;
  // A step's `to` has one item. A block move's says what number each block has afterwards.
  std::array<std::uint8_t, Seatings::max_blocks> to;

  BlockSet renumbered(BlockSet blocks) const {
    BlockSet after = 0;
    for (const int block : EachBit(blocks)) after |= bit<BlockSet>(to[block]);
    return after;
  }
};

std::vector<lanes::Wire> wiring_of(const Pattern& pattern, const Seatings& seatings) {
  const auto from = bit<BlockSet>(pattern.from);
  std::vector<lanes::Wire> wires;
  for (const Seating seating : seatings.all()) {
    const bool ridden = (seating.mover & from) != 0;
    const auto add = [&](BlockSet barring, Seating next, BlockSet barred) {
      wires.push_back({static_cast<std::uint16_t>(seatings.node_of(seating, barring)),
                       static_cast<std::uint16_t>(seatings.node_of(next, barred))});
    };
    if (pattern.kind == Pattern::step) {
      const auto to = bit<BlockSet>(pattern.to[0]);
      if (ridden && (seating.pawns() & to) == 0)
        add(0, {seating.opponent, seating.mover ^ from ^ to}, 0);
    } else if ((seating.opponent & from) == 0 &&
               pattern.kind != (ridden ? Pattern::bare_block : Pattern::ridden_block)) {
      const BlockSet bare = ridden ? 0 : from;
      add(bare, {pattern.renumbered(seating.opponent), pattern.renumbered(seating.mover)},
          pattern.renumbered(bare));
    }
  }
  // In the order of the target's memory, which is the side that misses the cache.
  std::ranges::sort(wires, {}, &lanes::Wire::to);
  wires.shrink_to_fit();
  return wires;
}

struct Draft {
  std::uint32_t target;
  std::uint8_t map;
  Pattern pattern;
};

void draft_links(const Ludicitude& game, const LayoutList& layouts, std::uint32_t group,
                 std::vector<Draft>& drafts) {
  const Board& board = game.board();
  const Layout& layout = layouts[group];
  const Cells free = game.playing_cells() & ~layout.covered();
  for (const int anchor : EachBit(layout.all_anchors())) {
    const Block from = layout.block_at(anchor);
    Pattern pattern{Pattern::step, static_cast<std::uint8_t>(layout.index_of(from)), {}};
    for (const int neighbour : EachBit(layout.steps_from(from))) {
      const Block to = layout.block_at(neighbour);
      pattern.to[0] = layout.index_of(to);
      drafts.push_back({group, map_number(0, board.corner_under(to)), pattern});
    }
    game.destinations(from, free, [&](Block to) {
      const Canonical next = board.canonical(layout.with(from).with(to));
      int index = 0;
      for (const int each : EachBit(layout.all_anchors())) {
        const Block block = each == anchor ? to : layout.block_at(each);
        pattern.to[index++] = next.layout.index_of(board.transform(block, next.symmetry));
      }
      const std::uint32_t target = layouts.index_of(next.layout);
      const auto add = [&](Pattern::Kind kind, Corners taken) {
        pattern.kind = kind;
        drafts.push_back({target, map_number(next.symmetry, taken), pattern});
      };
      const Corners taken = game.collects_by_riding() ? board.corner_under(to) : 0;
      if (taken != 0) add(Pattern::ridden_block, taken);
      add(taken != 0 ? Pattern::bare_block : Pattern::any_block, 0);
    });
  }
}

void mark_finished(const Ludicitude& game, const Layout& layout, const Seatings& seatings,
                   std::uint8_t* finished) {
  for (std::uint32_t node = 0; node < seatings.nodes(); ++node) {
    Position position = seatings.position_at(layout, node);
    position.tokens = {all_corners, all_corners};
    finished[node] = game.result(position) ? 1 : 0;
  }
}

}  // namespace

int links_per_layout(const Ludicitude& game) { return 10 * game.blocks(); }

lanes::Graph lane_graph(const Ludicitude& game, const LayoutList& layouts, SlotRange own,
                        const Seatings& seatings, const Budget& budget) {
  lanes::Graph graph;
  graph.families = seatings.families();
  graph.members = seatings.members();
  graph.maps = lane_maps(game.board());
  for (int mover = 1; mover < lanes::states; ++mover) {
    for (int opponent = 0; opponent < lanes::states; ++opponent) {
      graph.lanes[lanes::lane_of(mover, opponent)] =
          opponent == 0 ? lanes::Lane::lost : lanes::Lane::open;
    }
  }
  graph.finished.resize(own.size() * seatings.nodes());
  graph.links.reserve(own.size() * links_per_layout(game));

  // Links are drafted in parallel, a batch at a time, and then numbered in order.
  constexpr std::uint64_t batch = 4096;
  std::vector<std::vector<Draft>> drafts(batch);
  boost::unordered_flat_map<Pattern, std::uint32_t, ByBytes, ByBytes> numbers;
  for (std::uint64_t first = 0; first < own.size(); first += batch) {
    budget.check();
    budget.report("layouts", first, own.size());
    const std::uint64_t count = std::min(batch, own.size() - first);
    parallel_ranges(count, 64, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t group = first + begin; group < first + end; ++group) {
        drafts[group - first].clear();
        draft_links(game, layouts, own.first + group, drafts[group - first]);
        mark_finished(game, layouts[own.first + group], seatings,
                      &graph.finished[group * seatings.nodes()]);
      }
    });
    for (const std::vector<Draft>& links : std::span(drafts).first(count)) {
      for (const Draft& draft : links) {
        const auto [entry, is_new] = numbers.try_emplace(draft.pattern, graph.wirings.size());
        if (is_new) graph.wirings.push_back(wiring_of(draft.pattern, seatings));
        graph.links.push_back({draft.target, entry->second, draft.map});
      }
      graph.first_link.push_back(graph.links.size());
    }
    if (graph.wirings.size() > lanes::max_wirings) throw ResourceError("too many kinds of move");
  }
  return graph;
}

double lane_graph_bytes(const Ludicitude& game, double layouts) {
  const int blocks = game.blocks();
  const double links = layouts * links_per_layout(game);
  // A pattern is mostly an order of the blocks and one of them. Crowded boards have few moves.
  const double wirings = std::min(links / 8, std::tgamma(blocks + 1) * blocks * 3);
  const double families = Seatings::node_count(blocks) / (blocks - 3);
  return layouts * (Seatings::node_count(blocks) + 16) + links * sizeof(lanes::Link) +
         wirings * families * sizeof(lanes::Wire);
}

}  // namespace solve::ludicitude
