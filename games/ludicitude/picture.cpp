
#include "games/ludicitude/ludicitude.hpp"

namespace solve::ludicitude {
namespace {

Spot block_spot(Block block) {
  constexpr double side = 0.76;
  const double files = block.posture() == along_rank ? 1 : 0;
  const double ranks = block.posture() == along_file ? 1 : 0;
  Spot spot{.form = Spot::Form::box,
            .paint = block.stands() ? Spot::Paint::darkest_wood : Spot::Paint::light_wood,
            .x = file_of(block.anchor()) + files / 2,
            .y = -rank_of(block.anchor()) - ranks / 2,
            .width = side + files,
            .height = side + ranks};
  spot.name = cell_names(block.cells());
  return spot;
}

Spot side_disc(Side side, double x, double y, double width) {
  return {.paint = side == blue ? Spot::Paint::blue : Spot::Paint::yellow,
          .x = x,
          .y = y,
          .width = width,
          .text = side == blue ? "B" : "Y",
          .layer = 1};
}

}  // namespace

Picture Ludicitude::picture(const Position& position) const {
  Picture picture = Picture::grid(board_.size(), board_.size());
  picture.legend = std::string(
                       "Dark blocks stand and light ones lie; * was just moved. Large discs "
                       "are Blue's and Yellow's pawns") +
                   (has_tokens_ ? ", and small ones their tokens." : ".");
  // Where a pawn that cannot step loses, a camp is no help.
  const bool has_camps = stuck_ != Stuck::step;
  if (has_camps) picture.legend += " A pawn with a green ring is camping on a corner.";
  for (const int anchor : EachBit(position.layout.all_anchors())) {
    const Block block = position.layout.block_at(anchor);
    picture.pieces.emplace_back(block_spot(block)).text = block == position.barred ? "*" : "";
  }
  for (const Side side : {blue, yellow}) {
    for (const Block pawn : position.pawns[side]) {
      if (!pawn.exists()) continue;
      const Spot under = block_spot(pawn);
      picture.pieces.push_back(side_disc(side, under.x, under.y, 0.5));
      const Corners sites = has_tokens_ ? position.tokens[other(side)] : all_corners;
      if (has_camps && !pawn.stands() && (board_.corner_under(pawn) & sites) != 0) {
        picture.pieces.push_back({.form = Spot::Form::ring,
                                  .paint = Spot::Paint::green,
                                  .x = under.x,
                                  .y = under.y,
                                  .width = 0.68,
                                  .layer = 1});
      }
    }
  }
  // Tokens lie at the board's edge and on top, so that no pawn hides one.
  for (const Side side : {blue, yellow}) {
    for (const int cell : EachBit(board_.corner_cells())) {
      if ((position.tokens[side] & board_.corner_under({cell, standing})) == 0) continue;
      const double y = rank_of(cell) == 0 ? 0.33 : -rank_of(cell) - 0.33;
      picture.pieces.push_back(
          side_disc(side, file_of(cell) + (side == blue ? -0.33 : 0.33), y, 0.28));
      picture.pieces.back().layer = 2;
    }
  }
  return picture;
}

}  // namespace solve::ludicitude
