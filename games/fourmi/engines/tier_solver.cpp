#include "games/fourmi/engines/part.hpp"
#include "games/fourmi/engines/spread.hpp"

namespace solve::fourmi {

void Ranking::solve_tier(const TierWork& work) const {
  if (work.cluster.size() > 1) return solve_share(*this, work);
  std::vector<Part::Source> sources;
  for (const Child& child : after_core_moves(work.tier)) {
    sources.push_back({child, work.solved[child.tier]});
  }
  const Part whole(*this, layout(work.tier), work.cells, work.notes, work.budget);
  whole.lift_core_pieces(sources);
  for (std::uint64_t loose = 0; loose < layer_count(work.tier); ++loose) {
    whole.solve_layer(loose);
    whole.finish_layer(loose);
  }
}

// A rank's parts are a little uneven, and each has cells, notes and a layer of floor hands. What
// passes through fits where the rank's share will be, but for one group that may be larger.
std::uint64_t Ranking::spread_scratch_bytes(TierId tier, int ranks) const {
  const Layout& whole = layout(tier);
  return (2 * tier_size(tier) + whole.layer_size()) * 5 / 4 / ranks + 2 * whole.group_size(0);
}

}  // namespace solve::fourmi
