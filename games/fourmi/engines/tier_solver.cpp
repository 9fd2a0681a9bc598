#include "games/fourmi/engines/part.hpp"

namespace solve::fourmi {

void Ranking::solve_tier(const TierWork& work) const {
  if (work.exchange.size() > 1) return solve_share(*this, work);
  std::vector<Part::Source> sources;
  for (const Child& child : after_core_moves(work.tier)) {
    sources.push_back({child, work.solved[child.tier]});
  }
  // One plane of hands is already in the order of the notes.
  const int planes = hand_planes();
  const Buffer hands(planes == 1 ? 0 : work.notes.size());
  const Part whole(*this, layout(work.tier), work.cells, planes == 1 ? work.notes : hands.bytes(),
                   work.budget);
  whole.lift_core_pieces(sources);
  for (std::uint64_t loose = 0; loose < layer_count(work.tier); ++loose) {
    whole.solve_layer(loose);
    whole.finish_layer(loose);
  }
  const std::uint8_t* hand = hands.data();
  for (int plane = 0; planes > 1 && plane < planes; ++plane) {
    const std::span<std::uint8_t> notes = work.notes;
    for (std::size_t at = plane; at < notes.size(); at += planes) notes[at] = *hand++;
  }
}

std::uint64_t Ranking::scratch_bytes(TierId tier) const {
  const int planes = hand_planes();
  return planes * (layout(tier).layer_size() + (planes == 1 ? 0 : tier_size(tier)));
}

// Each part has cells, notes and one layer of floor hands, and a quarter is added because ranks get
// uneven parts. Data in transit fits in the room for the rank's share, except for one large group.
std::uint64_t Ranking::spread_scratch_bytes(TierId tier, int ranks) const {
  const Layout& whole = layout(tier);
  const std::uint64_t planes = hand_planes();
  return ((1 + planes) * tier_size(tier) + planes * whole.layer_size()) * 5 / 4 / ranks +
         (1 + planes) * whole.group_size(0);
}

}  // namespace solve::fourmi
