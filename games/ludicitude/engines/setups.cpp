#include "games/ludicitude/engines/setups.hpp"

#include <numeric>
#include <vector>

#include "games/ludicitude/engines/layouts.hpp"

namespace solve::ludicitude {
namespace {

Position unseated(const Ludicitude& game, const Layout& layout) {
  Position position = game.start();
  position.layout = layout;
  return position;
}

std::vector<Block> lying_places(Cells cells) {
  std::vector<Block> places;
  for (const int direction : {north, east}) {
    for (const int anchor : EachBit(cells & shifted(cells, -direction))) {
      places.push_back(Block::lying(anchor, direction));
    }
  }
  return places;
}

// By the number of lying blocks: how many set-ups there would be if those could overlap.
std::vector<double> loose_counts(int cells, int places, int blocks) {
  std::vector<double> counts;
  for (int lying = 0; lying <= blocks / 2; ++lying) {
    const int upright = blocks - lying;
    double count = lying * (lying - 1) * upright * (upright - 1);
    for (int i = 0; i < lying; ++i) count *= static_cast<double>(places) / (i + 1);
    for (int i = 0; i < upright; ++i) count *= std::max(cells - 2.0 * lying - i, 0.0) / (i + 1);
    counts.push_back(count);
  }
  return counts;
}

int pick_by_weight(const std::vector<double>& weights, Random& random) {
  int index = static_cast<int>(weights.size()) - 1;
  while (index > 0 &&
         !random.chance(weights[index] /
                        std::accumulate(weights.begin(), weights.begin() + index + 1, 0.0)))
    --index;
  return index;
}

}  // namespace

void each_setup(const Ludicitude& game, const Budget& budget,
                const std::function<void(const Position&, int)>& visit) {
  const LayoutList layouts = LayoutList::in_setup(game, budget);
  for (std::uint64_t index = 0; index < layouts.size(); ++index) {
    if (layouts[index].count() < game.blocks()) continue;
    budget.check();
    const int images = game.board().canonical(layouts[index]).images;
    const Position empty = unseated(game, layouts[index]);
    game.moves(empty, [&](Move blues) {
      const Position half = game.play(empty, blues);
      game.moves(half, [&](Move yellows) { visit(game.play(half, yellows), images); });
    });
  }
}

// Draws the lying blocks freely, and starts afresh when two overlap.
Position random_setup(const Ludicitude& game, Random& random) {
  const std::vector<Block> places = lying_places(game.setup_cells());
  const std::vector<double> weights =
      loose_counts(count_bits(game.setup_cells()), static_cast<int>(places.size()), game.blocks());
  Layout layout;
  for (int to_lay = 1; to_lay > 0;) {
    layout = {};
    for (to_lay = pick_by_weight(weights, random); to_lay > 0; --to_lay) {
      const Block block = random.pick(places);
      if ((block.cells() & layout.covered()) != 0) break;
      layout.toggle(block);
    }
  }
  while (layout.count() < game.blocks()) {
    const int cell = static_cast<int>(random.below(max_size * max_size));
    if (((game.setup_cells() & ~layout.covered()) >> cell & 1) != 0)
      layout.toggle({cell, standing});
  }
  Position position = unseated(game, layout);
  while (position.in_setup()) {
    std::vector<Move> seatings;
    game.moves(position, [&](Move move) { seatings.push_back(move); });
    position = game.play(position, random.pick(seatings));
  }
  return position;
}

}  // namespace solve::ludicitude
