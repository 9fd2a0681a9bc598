#include "games/ludicitude/engines/layouts.hpp"

#include <algorithm>

namespace solve::ludicitude {
namespace {

// Calls visit for each way to add `count` blocks of the postures from `first` to `last`.
template <class Visit>
void add_blocks(const Layout& layout, Cells free, int count, Posture first, Posture last,
                const Visit& visit) {
  if (count == 0) return visit(layout);
  for (Cells later = free; later != 0; later &= later - 1) {
    const int anchor = lowest_bit(later);
    const Cells cell = bit<Cells>(anchor);
    const std::array<Cells, 3> needed = {cell, shifted(cell, north), shifted(cell, east)};
    for (int posture = first; posture <= last; ++posture) {
      if ((needed[posture] & later) == 0) continue;
      const Block block(anchor, postures[posture]);
      add_blocks(layout.with(block), later & ~block.cells(), count - 1, first, last, visit);
    }
  }
}

// The standing blocks come first: unless they are canonical alone, no layout with them is.
void list_canonical(const Board& board, Cells cells, int blocks, const Budget& budget,
                    std::vector<Layout>& layouts) {
  const auto keep = [&](const Layout& layout) {
    if (board.is_canonical(layout)) layouts.push_back(layout);
  };
  for (int upright = 0; upright <= blocks; ++upright) {
    add_blocks({}, cells, upright, standing, standing, [&](const Layout& layout) {
      if (!board.is_canonical(layout)) return;
      budget.check();
      add_blocks(layout, cells & ~layout.covered(), blocks - upright, along_file, along_rank, keep);
    });
  }
}

// Numbers the sets of two among themselves.
int pair_number(BlockSet pair) {
  const int high = std::bit_width(pair) - 1;
  return high * (high - 1) / 2 + lowest_bit(pair);
}

constexpr int max_pairs = Seatings::max_blocks * (Seatings::max_blocks - 1) / 2;

int seating_number(Seating seating) {
  return pair_number(seating.mover) * max_pairs + pair_number(seating.opponent);
}

}  // namespace

// Cell by cell. The state is which of the next eight cells are covered, and the blocks so far.
double count_layouts(Cells cells, int blocks) {
  using Ways = std::vector<std::array<double, 1 << east>>;
  Ways ways(blocks + 2);
  ways[0][0] = 1;
  for (int cell = 0; cell < max_size * max_size; ++cell) {
    const Cells here = bit<Cells>(cell) & cells;
    const bool fits_north = (shifted(here, north) & cells) != 0;
    const bool fits_east = (shifted(here, east) & cells) != 0;
    Ways next(blocks + 2);
    for (int placed = 0; placed <= blocks; ++placed) {
      for (int covered = 0; covered < 1 << east; ++covered) {
        const double count = ways[placed][covered];
        const int rest = covered >> 1;
        next[placed][rest] += count;
        if (here == 0 || (covered & 1) != 0) continue;
        next[placed + 1][rest] += count;
        if (fits_north && (rest & 1) == 0) next[placed + 1][rest | 1] += count;
        if (fits_east) next[placed + 1][rest | 1 << (east - 1)] += count;
      }
    }
    ways.swap(next);
  }
  return ways[blocks][0];
}

LayoutList LayoutList::in_play(const Ludicitude& game, const Budget& budget) {
  LayoutList list;
  list_canonical(game.board(), game.playing_cells(), game.blocks(), budget, list.layouts_);
  std::ranges::sort(list.layouts_);
  return list;
}

LayoutList LayoutList::in_setup(const Ludicitude& game, const Budget& budget) {
  LayoutList list;
  for (int blocks = 0; blocks <= game.blocks(); ++blocks) {
    list_canonical(game.board(), game.setup_cells(), blocks, budget, list.layouts_);
  }
  std::erase_if(list.layouts_, [&](const Layout& layout) { return !game.can_complete(layout); });
  std::ranges::sort(list.layouts_);
  return list;
}

std::uint32_t LayoutList::index_of(const Layout& layout) const {
  return std::ranges::lower_bound(layouts_, layout) - layouts_.begin();
}

Seatings::Seatings(int blocks) : blocks_(blocks), family_of_(max_pairs * max_pairs) {
  std::vector<BlockSet> pairs;
  for (BlockSet set = 0; set < bit<BlockSet>(blocks); ++set) {
    if (count_bits(set) == 2) pairs.push_back(set);
  }
  for (const BlockSet opponent : pairs) {
    for (const BlockSet mover : pairs) {
      if ((mover & opponent) != 0) continue;
      family_of_[seating_number({mover, opponent})] = seatings_.size();
      seatings_.push_back({mover, opponent});
    }
  }
  barred_.resize(nodes());
  for (const Seating seating : seatings_) {
    for (const int block : EachBit(low_bits<BlockSet>(blocks) & ~seating.pawns())) {
      barred_[node_of(seating, bit<BlockSet>(block))] = bit<BlockSet>(block);
    }
  }
}

std::uint32_t Seatings::node_of(Seating seating, BlockSet barred) const {
  const int member = barred == 0 ? 0 : 1 + count_bits((barred - 1) & ~seating.pawns());
  return member * families() + family_of_[seating_number(seating)];
}

Position Seatings::position_at(const Layout& layout, std::uint32_t node) const {
  Position position{.layout = layout};
  const Seating seating = seatings_[node % families()];
  std::array<int, 2> seated{};
  BlockSet one = 1;
  for (const int anchor : EachBit(layout.all_anchors())) {
    const Block block = layout.block_at(anchor);
    if ((seating.mover & one) != 0) position.pawns[blue][seated[blue]++] = block;
    if ((seating.opponent & one) != 0) position.pawns[yellow][seated[yellow]++] = block;
    if (barred_[node] == one) position.barred = block;
    one <<= 1;
  }
  return position;
}

}  // namespace solve::ludicitude
