// Coucou's positions, moves and readings, for boards of any width.
#pragma once

#include <cstdint>

#include "solver/rules.hpp"

namespace solve::coucou {

/// Each lists its option's words in order.
enum class NestRule { take_back, tempo, off };
enum class CaptureRule { remove, give_back, off };
enum class ExhaustedRule { pass, lose };

struct Readings {
  explicit Readings(const Rules& rules);

  int pieces;
  int raise_limit;
  NestRule nest;
  CaptureRule capture;
  ExhaustedRule exhausted;
};

/// A position as the player to move sees it. Bit i is cell i of games/pyramid/pyramid.hpp.
template <class Bits>
struct Stand {
  Bits own;
  Bits enemy;
  /// The pieces of either side that have served in a nest.
  Bits served;
  std::uint16_t own_reserve;
  std::uint16_t enemy_reserve;

  Bits filled() const { return own | enemy; }
};

struct Move {
  enum class Kind : std::uint8_t { place, take_back, tempo, capture, raise, pass };

  Kind kind;
  /// Where a piece is put.
  std::uint8_t to = 0;
  /// The cell that is emptied: of the piece returned, captured or raised.
  std::uint8_t from = 0;
  /// The cell above the nest.
  std::uint8_t nest = 0;
};

}  // namespace solve::coucou
