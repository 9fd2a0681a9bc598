// Fourmi. A pyramid starts full. A turn takes one free piece, or two of one level, or raises a
// free piece by one or two levels onto an open cell. Whoever takes the last piece loses.
//
// A position is one bit for each cell, in the order of pyramid.hpp. Both players have the same
// moves, so it does not say whose turn it is.
#pragma once

#include <array>
#include <cmath>

#include "games/fourmi/counting.hpp"
#include "games/fourmi/loose.hpp"
#include "games/fourmi/move_generator.hpp"
#include "games/fourmi/notation.hpp"
#include "games/fourmi/readings.hpp"
#include "games/pyramid/notation.hpp"
#include "solver/game.hpp"

namespace solve::fourmi {

/// Bits is std::uint64_t where the pyramid has fewer than 64 cells, and otherwise Uint128.
template <class Bits>
class Fourmi {
 public:
  using Position = Bits;
  using Move = Bits;
  /// The pieces that are not loose, up to symmetry, then the number of loose ones.
  using Key = std::array<Bits, 2>;

  static GameInfo info() { return game_info(); }
  static void infer_rules(std::string_view text, Rules& rules) { infer_board(text, rules); }

  explicit Fourmi(const Rules& rules)
      : readings_(rules),
        generator_(pyramid(), readings_.take, readings_.raise),
        floor_(static_cast<Bits>(pyramid().level_cells(1))) {}

  const Readings& readings() const { return readings_; }
  const pyramid::Pyramid& pyramid() const { return readings_.pyramid; }

  Position start() const { return boards().all(); }
  std::optional<Value> result(Position filled) const {
    return filled == 0 ? std::optional(readings_.empty_board) : std::nullopt;
  }
  template <class Visit>
  void moves(Position filled, Visit&& visit) const {
    generator_.moves(filled, visit);
  }
  Position play(Position filled, Move move) const { return filled ^ move; }
  bool can_loop() const { return false; }

  std::string format(Position filled) const { return format_position(pyramid(), filled); }
  Position parse(std::string_view text) const {
    return static_cast<Bits>(parse_position(pyramid(), text));
  }
  std::string move_name(Position filled, Move move) const {
    return format_move(pyramid(), filled, move);
  }
  std::string respell_move(std::string_view text) const { return sort_taken_cells(text); }
  std::string draw(Position filled) const { return draw_position(pyramid(), filled); }
  Picture picture(Position filled) const { return picture_from_above(pyramid(), filled); }
  std::string ending(Position /*filled*/) const { return "last piece taken"; }

  int symmetry_count() const { return pyramid().symmetry_count(); }
  Position transform(Position filled, int symmetry) const {
    return boards().transform(filled, symmetry);
  }
  Position least_image(Position filled) const { return boards().least_image(filled); }

  /// A base piece in no complete set of supports never will be in one, as the base only shrinks.
  /// It is loose: it can be taken or raised like any other such piece, wherever it sits.
  Bits loose(Position filled) const {
    return filled & boards().base() & ~boards().supports(sites(filled));
  }
  Key key(Position filled) const {
    const Bits loose_pieces = loose(filled);
    return {least_image(filled ^ loose_pieces), static_cast<Bits>(count_bits(loose_pieces))};
  }
  Key idea(Position filled) const { return key(filled); }
  std::pair<Position, int> shape(Position filled) const {
    const auto [held, loose_count] = key(filled);
    return {held, static_cast<int>(loose_count)};
  }
  ShapeWords shape_words() const {
    return {"loose piece",
            std::string("A base piece is loose if it is not one of ") +
                (pyramid().shape() == pyramid::Shape::square ? "four" : "three") +
                " that support a piece, or could. The pictures leave loose pieces out: only their "
                "number matters, not where they lie."};
  }
  std::uint64_t key_weight(Position filled) const {
    const auto floor = static_cast<std::uint64_t>(sites(filled) >> pyramid().first_cell(1));
    return loose_pieces(pyramid(), floor).placements[count_bits(loose(filled))] *
           class_size(*this, filled ^ loose(filled));
  }

  /// Minus the number of one-level steps that would carry every piece off the top.
  int stage(Position filled) const {
    int steps = 0;
    for (int level = 1; level <= pyramid().size(); ++level) {
      steps += count_bits<Bits>(filled & low_bits<Bits>(pyramid().first_cell(level)));
    }
    return -steps;
  }

  double estimated_keys(Position filled) const {
    return std::pow(estimated_slots(pyramid()), 1.0 * count_bits(filled) / pyramid().cell_count());
  }
  std::optional<std::uint64_t> class_count(std::uint64_t positions) const {
    return count_classes(pyramid(), positions);
  }

 private:
  const pyramid::Bitboards<Bits>& boards() const { return generator_.boards(); }
  Bits sites(Position filled) const { return boards().supported(filled) & floor_; }

  Readings readings_;
  MoveGenerator<Bits> generator_;
  Bits floor_;
};

}  // namespace solve::fourmi
