// Where the robots and beacons are.
#pragma once

#include "games/rambots/pieces.hpp"

namespace solve::rambots {

/// a1 is 0, h1 is 7 and h8 is 63. A bitboard has one bit a cell.
using Cell = int;
using Bitboard = std::uint64_t;

/// The robots by colour are 0 to 3, and the beacons 4 to 7.
using Thing = int;

constexpr Thing beacon(Colour colour) { return 4 + colour; }
constexpr bool is_robot(Thing thing) { return thing < 4; }
constexpr Colour colour_of(Thing thing) { return static_cast<Colour>(thing & 3); }

/// One word, a byte a thing. A robot has five postures and a beacon two, so a robot keeps its
/// upright bit in the byte of the beacon of its colour. An absent robot's bits are zero.
///
///   bit             7              6           5..0
///   robot           facing (0 if upright)      cell
///   beacon    robot upright  beacon upright    cell
struct Board {
  std::uint64_t word = 0;

  constexpr Cell cell(Thing thing) const { return word >> 8 * thing & 63; }
  constexpr bool is_upright(Thing thing) const { return (word & upright_bit(thing)) != 0; }
  constexpr Heading facing(Colour robot) const {
    return static_cast<Heading>((word >> (8 * robot + 6) & 3) | (is_upright(robot) ? upright : 0));
  }

  constexpr void put(Thing thing, Cell to) {
    word ^= static_cast<std::uint64_t>(cell(thing) ^ to) << 8 * thing;
  }
  /// A beacon lies the same whatever the way.
  constexpr void lay(Thing thing, Heading way) {
    word &= ~(upright_bit(thing) | facing_bits(thing, 3));
    word |= facing_bits(thing, way);
  }
  constexpr void stand(Thing thing) { word = (word & ~facing_bits(thing, 3)) | upright_bit(thing); }
  constexpr void pose(Thing thing, Heading way) { way == upright ? stand(thing) : lay(thing, way); }

  friend bool operator==(Board, Board) = default;

 private:
  static constexpr std::uint64_t upright_bit(Thing thing) {
    return bit<std::uint64_t>(8 * beacon(colour_of(thing)) + (is_robot(thing) ? 7 : 6));
  }
  static constexpr std::uint64_t facing_bits(Thing thing, std::uint64_t way) {
    return is_robot(thing) ? way << (8 * thing + 6) : 0;
  }
};

/// What one step each way adds to a cell.
inline constexpr std::array<int, 4> step_of = {8, 1, -8, -1};

struct Geometry {
  /// The cells from the next one to the edge, by way and cell.
  std::array<std::array<Bitboard, 64>, 4> ray{};
  /// Where 0 to 3 steps lead on an empty board, by way, cell and steps.
  std::array<std::array<std::array<std::uint8_t, 4>, 64>, 4> stride{};
};

inline constexpr Geometry geometry = [] {
  Geometry tables;
  for (int way = 0; way < 4; ++way) {
    for (Cell cell = 0; cell < 64; ++cell) {
      const int room = std::array{7 - cell / 8, 7 - cell % 8, cell / 8, cell % 8}[way];
      for (int steps = 1; steps <= room; ++steps) {
        tables.ray[way][cell] |= bit<Bitboard>(cell + steps * step_of[way]);
      }
      for (int steps = 0; steps < 4; ++steps) {
        tables.stride[way][cell][steps] = cell + (steps < room ? steps : room) * step_of[way];
      }
    }
  }
  return tables;
}();

/// The first of some cells of one ray.
constexpr Cell nearest(Bitboard cells, Heading way) {
  return way < south ? std::countr_zero(cells) : 63 - std::countl_zero(cells);
}

/// A board with its bitboard, for playing on.
class Field {
 public:
  /// Bit i of `things` says that thing i is in the game.
  constexpr Field(Board start, unsigned things) : board(start) {
    for (const Thing thing : EachBit(things)) {
      occupied_ |= bit<Bitboard>(board.cell(thing));
      present_ |= bit<std::uint64_t>(8 * thing + 7);
    }
  }

  /// Change cells through move().
  Board board;

  constexpr Bitboard occupied() const { return occupied_; }

  /// The cell must be occupied. All eight bytes are compared at once.
  constexpr Thing thing_at(Cell cell) const {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t differences = (board.word & 63 * ones) ^ cell * ones;
    return std::countr_zero((128 * ones - differences) & present_) / 8;
  }

  constexpr void move(Thing thing, Cell from, Cell to) {
    occupied_ ^= bit<Bitboard>(from) ^ bit<Bitboard>(to);
    board.word ^= static_cast<std::uint64_t>(from ^ to) << 8 * thing;
  }

 private:
  Bitboard occupied_ = 0;
  /// The top bit of the byte of each thing in the game.
  std::uint64_t present_ = 0;
};

}  // namespace solve::rambots
