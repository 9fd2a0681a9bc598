// Ludicitude. Blocks stand on one cell of a square board, or lie on two. Blue and Yellow each have
// two pawns, which sit on blocks, and a token on every corner.
//
// Set-up. From Blue on, the players place the blocks in turn, off the corners and the centre. At
// least two and at most half of them lie. Yellow passes if their number is odd. Blue, then Yellow,
// puts one pawn on a standing block and one on a lying block. Then Blue moves.
//
// A turn either steps a pawn to a touching pawnless block of the same posture, which takes the
// mover's token from a corner under that block; or stands, lays, slides or rolls a block that has
// no enemy pawn and that the opponent did not just move. The fourth token wins. A player whose
// pawns cannot move has lost. Endless play is a draw.
//
// Options choose what "cannot move" means, and the other readings: see info().
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "games/ludicitude/board.hpp"
#include "solver/game.hpp"
#include "solver/model/score.hpp"

namespace solve {
class Shelter;
}

namespace solve::ludicitude {

enum Side : std::uint8_t { blue, yellow };

constexpr Side other(Side side) { return side == blue ? yellow : blue; }

/// The blocks under one side's pawns, in order. Neither exists until the pawns are placed.
using Pawns = std::array<Block, 2>;

constexpr Pawns in_order(Block one, Block another) {
  return one < another ? Pawns{one, another} : Pawns{another, one};
}

struct Position {
  Layout layout;
  /// By side.
  std::array<Pawns, 2> pawns{};
  /// A pawnless block that the opponent has just moved.
  Block barred{};
  /// By side: where its tokens still lie.
  std::array<Corners, 2> tokens{};
  Side mover = blue;

  bool in_setup() const { return !pawns[yellow][0].exists(); }
  /// For a side whose pawns are placed.
  Cells pawn_anchors(Side side) const {
    return bit<Cells>(pawns[side][0].anchor()) | bit<Cells>(pawns[side][1].anchor());
  }
  /// The anchors of the blocks that a pawn on this block can step to.
  Cells steps_from(Block block) const {
    return layout.steps_from(block) & ~(pawn_anchors(blue) | pawn_anchors(yellow));
  }
};

struct Move {
  enum Kind : std::uint8_t { step, move_block, place_block, place_pawns, pass };

  Kind kind;
  /// To place pawns, `from` is the standing block and `to` the lying one.
  Block from{};
  Block to{};
};

enum class Stuck : std::uint8_t { ride, step, either, none };

class Ludicitude {
 public:
  using Position = ludicitude::Position;
  using Move = ludicitude::Move;

  static GameInfo info();
  explicit Ludicitude(const Rules& rules);

  const Board& board() const { return board_; }
  int blocks() const { return blocks_; }
  Stuck stuck() const { return stuck_; }
  bool has_tokens() const { return has_tokens_; }
  bool collects_by_riding() const { return collects_by_riding_; }
  /// Where a block may be during play, and during the set-up.
  Cells playing_cells() const { return playing_cells_; }
  Cells setup_cells() const { return setup_cells_; }
  /// Whether further placements can make a legal set-up of these blocks on setup_cells().
  bool can_complete(const Layout& layout) const;

  int setup_plies_left(const Position& position) const;

  Position start() const;

  std::optional<Value> result(const Position& position) const {
    if (position.in_setup()) return std::nullopt;
    if (has_tokens_) {
      if (position.tokens[other(position.mover)] == 0) return Value::loss;
      // No play leads here, but such a position can be typed.
      if (position.tokens[position.mover] == 0) return Value::win;
    }
    return is_stuck(position) ? std::optional(Value::loss) : std::nullopt;
  }

  template <class Visit>
  void moves(const Position& position, Visit&& visit) const {
    if (position.in_setup()) return setup_moves(position, visit);
    const Layout& layout = position.layout;
    for (const Block pawn : position.pawns[position.mover]) {
      for (const int anchor : EachBit(position.steps_from(pawn))) {
        visit(Move{Move::step, pawn, layout.block_at(anchor)});
      }
    }
    const Cells free = playing_cells_ & ~layout.covered();
    for (const int anchor : EachBit(permitted_anchors(position))) {
      const Block from = layout.block_at(anchor);
      destinations(from, free, [&](Block to) { visit(Move{Move::move_block, from, to}); });
    }
  }

  /// Calls visit(block) for each place that a block can move to.
  template <class Visit>
  void destinations(Block block, Cells free, Visit&& visit) const {
    if (block.stands()) {
      for (const int direction : directions) {
        if ((shifted(block.cells(), direction) & free) == 0) continue;
        visit(Block::lying(block.anchor(), direction));
        if (standing_slides_) slides(block, direction, free, visit);
      }
      return;
    }
    const int length = block.posture() == along_file ? north : east;
    const int width = north + east - length;
    visit(Block(block.anchor(), standing));
    visit(Block(block.anchor() + length, standing));
    for (const int sign : {1, -1}) {
      slides(block, sign * length, free, visit);
      const Cells beside = shifted(block.cells(), sign * width);
      if (beside != 0 && (beside & ~free) == 0) visit(block.moved(sign * width));
    }
  }

  Position play(const Position& position, Move move) const {
    Position next = position;
    next.mover = other(position.mover);
    next.barred = {};
    Pawns& pawns = next.pawns[position.mover];
    if (move.kind == Move::place_block) next.layout.toggle(move.to);
    if (move.kind == Move::place_pawns) pawns = in_order(move.from, move.to);
    if (move.kind == Move::move_block) {
      next.layout.toggle(move.from);
      next.layout.toggle(move.to);
    } else if (move.kind != Move::step) {
      return next;
    }
    if (pawns[0] != move.from && pawns[1] != move.from) {
      next.barred = move.to;
      return next;
    }
    pawns = in_order(move.to, pawns[pawns[0] == move.from ? 1 : 0]);
    if (move.kind == Move::step || collects_by_riding_) {
      next.tokens[position.mover] &= ~board_.corner_under(move.to);
    }
    return next;
  }

  static bool can_loop() { return true; }
  static int symmetry_count() { return symmetries; }
  Position transform(const Position& position, int symmetry) const;
  /// The same image for every position of a class.
  Position key(const Position& position) const;
  Position least_image(const Position& position) const { return key(position); }
  int stage(const Position& position) const;

  /// The camps of camp_shelter.hpp.
  std::shared_ptr<const Shelter> shelter() const;

  search::Bounds bounds(const Position& position) const;
  int move_priority(const Position& position, Move move) const;
  int lead(const Position& position) const;
  std::string ending(const Position& position) const;
  static std::string mover_name(const Position& position);

  static void infer_rules(std::string_view text, Rules& rules);
  std::string format(const Position& position) const;
  Position parse(std::string_view text) const;
  static std::string move_name(const Position& position, Move move);
  static std::string respell_move(std::string_view text);
  std::string draw(const Position& position) const;
  Picture picture(const Position& position) const;

 private:
  static Cells permitted_anchors(const Position& position) {
    return position.layout.all_anchors() & ~position.pawn_anchors(other(position.mover)) &
           ~position.barred.cells();
  }

  // A lying block can always stand up.
  static bool can_move(Block block, Cells free) {
    return !block.stands() || (neighbours(block.cells()) & free) != 0;
  }

  bool is_stuck(const Position& position) const {
    const Cells free = playing_cells_ & ~position.layout.covered();
    const auto is_mobile = [&](Block pawn) {
      return (stuck_ != Stuck::step && can_move(pawn, free)) || position.steps_from(pawn) != 0;
    };
    const Pawns& pawns = position.pawns[position.mover];
    if (stuck_ == Stuck::either) return !is_mobile(pawns[0]) || !is_mobile(pawns[1]);
    if (is_mobile(pawns[0]) || is_mobile(pawns[1])) return false;
    const Cells movable = position.layout.lying_anchors() | neighbours(free);
    return stuck_ != Stuck::none || (permitted_anchors(position) & movable) == 0;
  }

  template <class Visit>
  static void slides(Block block, int direction, Cells free, Visit& visit) {
    Cells front = shifted(block.cells(), direction) & ~block.cells();
    for (int distance = 1; distance <= 2 && (front & free) != 0; ++distance) {
      visit(block.moved(distance * direction));
      front = shifted(front, direction);
    }
  }

  template <class Visit>
  void setup_moves(const Position& position, Visit& visit) const {
    const Layout& layout = position.layout;
    if (layout.count() < blocks_) {
      const Cells free = setup_cells_ & ~layout.covered();
      const Layout fitting{{free, free & shifted(free, -north), free & shifted(free, -east)}};
      for (const Posture posture : postures) {
        for (const int anchor : EachBit(fitting.anchors[posture])) {
          const Block block(anchor, posture);
          if (can_complete(layout.with(block))) visit(Move{Move::place_block, {}, block});
        }
      }
      return;
    }
    const bool blue_is_seated = position.pawns[blue][0].exists();
    if (position.mover == yellow && !blue_is_seated) return void(visit(Move{Move::pass}));
    const Cells taken = blue_is_seated ? position.pawn_anchors(blue) : 0;
    for (const int upright : EachBit(layout.anchors[standing] & ~taken)) {
      for (const int flat : EachBit(layout.lying_anchors() & ~taken)) {
        visit(Move{Move::place_pawns, Block(upright, standing), layout.block_at(flat)});
      }
    }
  }

  Position with_pieces_turned(const Position& position, const Layout& image, int symmetry) const;

  Board board_;
  int blocks_;
  Stuck stuck_;
  bool collects_by_riding_;
  bool standing_slides_;
  bool has_tokens_;
  Cells playing_cells_;
  Cells setup_cells_;
};

}  // namespace solve::ludicitude
