#include "games/ludicitude/ludicitude.hpp"

#include <cstring>

#include <fmt/format.h>

namespace solve::ludicitude {
namespace {

// Each side needs a lying block for one of its pawns.
constexpr int least_lying = 2;

constexpr std::string_view rules_text =
    R"(Blue and Yellow {goal|tokens=race to collect their own token from each corner of|try to leave each other stuck on} a {size}×{size} board, with {blocks} blocks. A block stands on one cell or lies on two, and holds at most one pawn. Each side has two pawns.

Set-up: starting with Blue, the players take turns to place a block, avoiding the corners and the centre of an odd board. In the end two blocks or more must lie, and no more than half; a placement that makes this impossible is illegal. If the number of blocks is odd, Yellow then passes. Blue seats one pawn on a standing block and one on a lying block, Yellow does likewise, and Blue begins.

A turn is a step or a block move. A step takes a pawn to an empty block that has the same posture and touches its own along a side{goal|tokens=, and collects the mover's token from a corner under that block}. A block move stands a lying block on one of its cells, lays a standing block over a free neighbour, slides a lying block one or two cells lengthwise, or rolls it one cell sideways; a pawn on it rides along{goal|tokens={collect|ride=, and collects as it would by a step}}.{slide|any= A standing block may also slide, one or two cells.}{centre|closed= No block may enter the centre.} A block that holds an enemy pawn, or that the opponent has just moved, may not be moved.

{goal|tokens=The fourth token wins. }A player loses who, at the start of a turn, has {stuck|ride=no pawn that can step or ride|step=no pawn that can step|either=a pawn that can neither step nor ride|no legal move}. Play that never ends is a draw.

A position is the blocks, the side to move (b or y), then the corners that still hold Blue's tokens and Yellow's (- for none): "a2:b,a4:y,b1*,b4,c1c2:y,c4d4:b,e2e3,e4 b a1a5e1e5 a1e5". :b and :y are pawns, and * marks an empty block that was just moved. Before Yellow's pawns are seated it is "setup", the blocks (- for none) and the side to move: "setup a2,c1c2 b".

Moves: a2 or c1c2 places a block, a2+c1c2 seats both pawns, a2:a3 is a step, a2-a2b2 moves a block, and pass is Yellow's pass.)";

bool fits_lying_blocks(Cells free, int count) {
  if (count == 0) return true;
  for (const int direction : {north, east}) {
    for (const int anchor : EachBit(free & shifted(free, -direction))) {
      const Cells rest = free & ~Block::lying(anchor, direction).cells();
      if (fits_lying_blocks(rest, count - 1)) return true;
    }
  }
  return false;
}

}  // namespace

GameInfo Ludicitude::info() {
  return {
      .name = "ludicitude",
      .title = "Ludicitude",
      .summary =
          "{goal|tokens=A race to the four corners|A blockade}, on blocks that both players move",
      .options =
          {
              Option::number("size", 5, {4, max_size}, "the side of the board")
                  .with_meaning("the board is {size}×{size}"),
              Option::number("blocks", 8, {4, 32}, "how many blocks there are")
                  .with_meaning("there are {blocks} blocks"),
              Option::choice("stuck", {"ride", "step", "either", "none"},
                             "you lose when no pawn can step or ride, when no pawn can step, when "
                             "either pawn can do neither, or only with no legal move")
                  .with_meaning(
                      "you lose when {stuck|ride=no pawn can step or ride|step=no pawn can "
                      "step|either=either pawn can neither step nor ride|you have no legal move}"),
              Option::choice("collect", {"step", "ride"},
                             "a token is taken by a step only, or also by riding onto its corner")
                  .with_meaning("a token is taken by a step{collect|step= only|, or by riding onto "
                                "its corner}"),
              Option::choice("slide", {"lying", "any"}, "which blocks may slide")
                  .with_meaning("{slide|lying=only lying blocks|all blocks} may slide"),
              Option::choice("centre", {"open", "closed"},
                             "whether blocks may enter the centre of an odd board")
                  .with_meaning("blocks may {centre|closed=not }enter the centre of an odd board"),
              Option::choice("goal", {"tokens", "blockade"},
                             "collect four tokens, or play without tokens to leave the other stuck")
                  .with_meaning("{goal|tokens=four tokens win|there are no tokens, and you win by "
                                "leaving the other stuck}"),
          },
      .rules_text = std::string(rules_text),
      .board = "the {size}×{size} board",
  };
}

Ludicitude::Ludicitude(const Rules& rules)
    : board_(rules.number("size")),
      blocks_(rules.number("blocks")),
      stuck_(rules.choice<Stuck>("stuck")),
      collects_by_riding_(rules.text("collect") == "ride"),
      standing_slides_(rules.text("slide") == "any"),
      has_tokens_(rules.text("goal") == "tokens"),
      playing_cells_(board_.cells()),
      setup_cells_(board_.cells() & ~board_.corner_cells() & ~board_.centre()) {
  if (rules.text("centre") == "closed") {
    if (board_.centre() == 0) {
      throw InputError(fmt::format(
          "--centre closed needs an odd --size: a board of even size {} has no centre cell",
          board_.size()));
    }
    playing_cells_ &= ~board_.centre();
  }
  if (!can_complete({})) {
    throw InputError(
        fmt::format("--blocks {} is too many: the set-up of --size {} has room for {} blocks",
                    blocks_, board_.size(), count_bits(setup_cells_) - least_lying));
  }
}

bool Ludicitude::can_complete(const Layout& layout) const {
  const int lying = count_bits(layout.lying_anchors());
  const int to_place = blocks_ - layout.count();
  const int to_lay = std::max(0, least_lying - lying);
  const Cells free = setup_cells_ & ~layout.covered();
  return lying <= blocks_ / 2 && to_lay <= to_place && to_place + to_lay <= count_bits(free) &&
         fits_lying_blocks(free, to_lay);
}

int Ludicitude::setup_plies_left(const Position& position) const {
  if (position.pawns[blue][0].exists()) return 1;
  const int to_place = blocks_ - position.layout.count();
  const bool pass_is_due = blocks_ % 2 == 1 && (to_place > 0 || position.mover == yellow);
  return to_place + (pass_is_due ? 1 : 0) + 2;
}

Position Ludicitude::start() const {
  Position position;
  if (has_tokens_) position.tokens = {all_corners, all_corners};
  return position;
}

Position Ludicitude::with_pieces_turned(const Position& position, const Layout& image,
                                        int symmetry) const {
  Position turned = position;
  turned.layout = image;
  turned.barred = board_.transform(position.barred, symmetry);
  for (const Side side : {blue, yellow}) {
    turned.pawns[side] = in_order(board_.transform(position.pawns[side][0], symmetry),
                                  board_.transform(position.pawns[side][1], symmetry));
    turned.tokens[side] = board_.transform(position.tokens[side], symmetry);
  }
  return turned;
}

Position Ludicitude::transform(const Position& position, int symmetry) const {
  return with_pieces_turned(position, board_.transform(position.layout, symmetry), symmetry);
}

Position Ludicitude::key(const Position& position) const {
  const Canonical least = board_.canonical(position.layout);
  Position best = with_pieces_turned(position, least.layout, least.symmetry);
  if (least.images == symmetries) return best;
  for (int symmetry = least.symmetry + 1; symmetry < symmetries; ++symmetry) {
    const Position image = transform(position, symmetry);
    if (image.layout == least.layout && std::memcmp(&image, &best, sizeof best) < 0) best = image;
  }
  return best;
}

int Ludicitude::stage(const Position& position) const {
  if (position.in_setup()) return position.layout.count();
  return blocks_ + 9 - count_bits<unsigned>(position.tokens[blue] << 4 | position.tokens[yellow]);
}

std::string Ludicitude::ending(const Position& position) const {
  const bool collected = position.tokens[blue] == 0 || position.tokens[yellow] == 0;
  return has_tokens_ && collected ? "fourth token" : "stuck";
}

std::string Ludicitude::mover_name(const Position& position) {
  return position.mover == blue ? "Blue" : "Yellow";
}

}  // namespace solve::ludicitude
