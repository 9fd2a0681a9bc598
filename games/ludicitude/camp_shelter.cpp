#include "games/ludicitude/camp_shelter.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace solve::ludicitude {
namespace {

using VisitLayout = std::function<bool(const Layout&)>;

/// Adds `count` blocks in every way that covers the cells `to_cover`. False if `visit` ended that.
bool each_covering(const Layout& layout, Cells free, Cells to_cover, int count,
                   const VisitLayout& visit) {
  if (count_bits(to_cover) > 2 * count) return true;
  if (count == 0) return visit(layout);
  for (const int cell : EachBit(to_cover != 0 ? to_cover & -to_cover : free)) {
    const auto add = [&](Block block) {
      return each_covering(layout.with(block), free & ~block.cells(), to_cover & ~block.cells(),
                           count - 1, visit);
    };
    if (!add({cell, standing})) return false;
    for (const int direction : directions) {
      const bool fits = (shifted(bit<Cells>(cell), direction) & free) != 0;
      if (fits && !add(Block::lying(cell, direction))) return false;
    }
    free &= ~bit<Cells>(cell);
  }
  return true;
}

/// Adds `enclosed` standing blocks on cells among `choices`, and then `others` of any posture, in
/// every way that leaves those standing blocks no free neighbour.
bool each_enclosure(const Layout& layout, Cells free, Cells choices, int enclosed, int others,
                    const VisitLayout& visit) {
  const Cells to_cover = neighbours(layout.anchors[standing]) & free;
  if (enclosed == 0) return each_covering(layout, free, to_cover, others, visit);
  if (count_bits(to_cover) > enclosed + 2 * others) return true;
  for (const int cell : EachBit(choices)) {
    choices &= ~bit<Cells>(cell);
    if (!each_enclosure(layout.with({cell, standing}), free & ~bit<Cells>(cell), choices,
                        enclosed - 1, others, visit)) {
      return false;
    }
  }
  return true;
}

/// Calls visit(position) with no block barred, and with each pawnless block barred.
bool each_barring(Position position, const std::function<bool(const Position&)>& visit) {
  position.barred = {};
  if (!visit(position)) return false;
  const Cells ridden = position.pawn_anchors(blue) | position.pawn_anchors(yellow);
  for (const int anchor : EachBit(position.layout.all_anchors() & ~ridden)) {
    position.barred = position.layout.block_at(anchor);
    if (!visit(position)) return false;
  }
  return true;
}

}  // namespace

std::shared_ptr<const Shelter> Ludicitude::shelter() const {
  if (stuck_ == Stuck::step || blocks_ > CampShelter::most_blocks) return nullptr;
  return std::make_shared<CampShelter>(*this);
}

CampShelter::CampShelter(const Ludicitude& game) : game_(game) {}

std::string CampShelter::description() const {
  return std::string("It camps: it puts a pawn on a lying block that covers a corner") +
         (game_.has_tokens() ? " with the other side's token" : "") +
         ", and never moves that pawn again. " +
         (needs_both_pawns()
              ? "It keeps its second pawn on a lying block, or next to two free cells. "
              : "") +
         "The other side " + (game_.has_tokens() ? "can never take that token, and " : "") +
         "cannot leave it stuck. It only has to keep some other move at hand.";
}

bool CampShelter::is_secure(const Position& position, Block pawn, bool our_turn) const {
  if (!needs_both_pawns() || !pawn.stands()) return true;
  const Cells free = game_.playing_cells() & ~position.layout.covered();
  return count_bits(neighbours(pawn.cells()) & free) >= (our_turn ? 1 : 2);
}

Position CampShelter::bare_stand_in(const Layout& layout) const {
  Position position = game_.start();
  position.layout = layout;
  position.tokens[yellow] &= game_.board().corner_under(home);
  return position;
}

Shelter::StandIns CampShelter::stand_ins(const AndOrNode& at) const {
  const auto position = at.state.as<Position>();
  StandIns found;
  if (position.in_setup()) return found;
  const Side us = at.our_turn ? position.mover : other(position.mover);
  const Pawns& pawns = position.pawns[us];
  if (!is_secure(position, pawns[0], at.our_turn) || !is_secure(position, pawns[1], at.our_turn)) {
    return found;
  }
  for (const Block pawn : pawns) {
    if (!is_camp(pawn, sites(position, us))) continue;
    int symmetry = 0;
    while (game_.board().transform(pawn, symmetry) != home) ++symmetry;
    const Position turned = game_.transform(position, symmetry);
    Position stand_in = bare_stand_in(turned.layout);
    stand_in.pawns = {turned.pawns[us], turned.pawns[other(us)]};
    stand_in.mover = at.our_turn ? blue : yellow;
    stand_in.barred = turned.barred;
    found.push_back(State::of(stand_in));
  }
  return found;
}

// Lists the camps in which our only moves are those of the camp's block. A block can move unless it
// is enclosed: standing, with no free neighbour. We may not move the opponent's two blocks or a
// barred one, so every other block must be enclosed. Under --stuck either, one more may be free:
// our second pawn's, if moving it would put that pawn at risk.
void CampShelter::each_exposed(const Visit& visit) const {
  const int besides_camp = game_.blocks() - 1;
  const int enclosed = std::max(besides_camp - (needs_both_pawns() ? 4 : 3), 0);
  const Cells free = game_.playing_cells() & ~home.cells();
  std::set<Layout> seen;
  each_enclosure(Layout{}.with(home), free, free, enclosed, besides_camp - enclosed,
                 [&](const Layout& layout) {
                   return !seen.insert(layout).second || each_exposed_on(layout, visit);
                 });
}

bool CampShelter::each_exposed_on(const Layout& layout, const Visit& visit) const {
  const auto visit_if_cramped = [&](const Position& position) {
    bool can_wait = false;
    game_.moves(position, [&](Move move) {
      if (can_wait || move.from == home) return;
      can_wait = move.from != position.pawns[blue][1] ||
                 is_secure(game_.play(position, move), move.to, false);
    });
    return can_wait || visit({State::of(position)});
  };
  const Cells blocks = layout.all_anchors() & ~home.cells();
  const Cells movable =
      blocks & (layout.lying_anchors() | neighbours(game_.playing_cells() & ~layout.covered()));
  Position position = bare_stand_in(layout);
  for (const int ours :
       EachBit(blocks & (needs_both_pawns() ? layout.lying_anchors() : ~movable))) {
    position.pawns[blue] = {home, layout.block_at(ours)};
    const Cells rest = blocks & ~bit<Cells>(ours);
    for (const int first : EachBit(rest)) {
      for (const int second : EachBit(rest & ~low_bits<Cells>(first + 1))) {
        position.pawns[yellow] = {layout.block_at(first), layout.block_at(second)};
        if (count_bits(movable & rest & ~position.pawn_anchors(yellow)) > 1) continue;
        if (!each_barring(position, visit_if_cramped)) return false;
      }
    }
  }
  return true;
}

// Moves are reversible. So the earlier positions are found by letting the side that has just moved
// move again, with nothing barred.
void CampShelter::each_before(const AndOrNode& stand_in, const Visit& visit) const {
  auto position = stand_in.state.as<Position>();
  position.mover = other(position.mover);
  const Block barred = std::exchange(position.barred, {});
  bool goes_on = true;
  game_.moves(position, [&](Move move) {
    Position before = game_.play(position, move);
    // The real move bars its block exactly if this reverse move does.
    if (!goes_on || barred != (before.barred.exists() ? move.from : Block())) return;
    before.mover = position.mover;
    before.tokens = position.tokens;
    goes_on = each_barring(before, [&](const Position& any) {
      return visit({State::of(any), !stand_in.our_turn});
    });
  });
}

}  // namespace solve::ludicitude
