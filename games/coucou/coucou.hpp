// Coucou. Two players build one pyramid from their reserves, and whoever places the top piece wins.
//
// White moves first. A turn is exactly one of:
//   place    a reserve piece on an open cell;
//   nest     on the supports of one cell, all yours and none of which has served: complete them,
//            mark them and take back a free piece of yours (take-back), or just mark them (tempo);
//   capture  a free enemy piece, by placing a piece so that it lies between two of yours in a line;
//   raise    a free piece of yours to a higher open cell that it does not support.
// A player with no move passes, and two empty reserves are a draw; or else that player loses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/coucou/mechanics.hpp"
#include "solver/game.hpp"

namespace solve::coucou {

/// A Stand with the colour of its mover, and no padding.
struct Position {
  Uint128 own;
  Uint128 enemy;
  Uint128 served;
  std::uint32_t own_reserve;
  std::uint32_t enemy_reserve;
  std::uint64_t black_to_move;

  template <class Bits = Uint128>
  Stand<Bits> stand() const {
    return {static_cast<Bits>(own), static_cast<Bits>(enemy), static_cast<Bits>(served),
            static_cast<std::uint16_t>(own_reserve), static_cast<std::uint16_t>(enemy_reserve)};
  }
};

class Coucou {
 public:
  using Position = coucou::Position;
  using Move = coucou::Move;

  static GameInfo info();
  static void infer_rules(std::string_view text, Rules& rules);
  explicit Coucou(const Rules& rules);

  Position start() const;
  std::optional<Value> result(const Position& position) const;
  template <class Visit>
  void moves(const Position& position, Visit visit) const {
    mechanics_.moves(position.stand(), visit);
  }
  Position play(const Position& position, Move move) const {
    const Stand<Uint128> next = mechanics_.play(position.stand(), move);
    return {next.own,         next.enemy,         next.served,
            next.own_reserve, next.enemy_reserve, position.black_to_move ^ 1};
  }

  int symmetry_count() const { return pyramid_.symmetry_count(); }
  Position transform(Position position, int symmetry) const;
  /// The pieces that have left the reserves. A returned piece only makes up for the one placed.
  int stage(const Position& position) const;
  bool can_loop() const { return readings().capture == CaptureRule::give_back; }
  double estimated_keys(const Position& position) const;
  int lead(const Position& position) const;

  std::string format(const Position& position) const;
  Position parse(std::string_view text) const;
  std::string move_name(const Position& position, Move move) const;
  std::string draw(const Position& position) const;
  Picture picture(const Position& position) const;
  std::string mover_name(const Position& position) const;
  std::string ending(const Position& position) const;

  const pyramid::Pyramid& pyramid() const { return pyramid_; }
  const Readings& readings() const { return mechanics_.readings(); }

 private:
  pyramid::Pyramid pyramid_;
  Mechanics<Uint128> mechanics_;
};

}  // namespace solve::coucou
