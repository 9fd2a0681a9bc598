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

/// A robot's cell and facing as one number, for looking things up.
using Stance = unsigned;
inline constexpr Stance stance_count = 5 * 64;
constexpr Stance stance_of(Cell cell, Heading facing) { return 64 * facing + cell; }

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
  constexpr Stance stance(Colour robot) const {
    const std::uint64_t own = word >> 8 * robot;
    return (own & 0xFF) | (own >> 31 & 0x100);
  }
  constexpr Heading facing(Colour robot) const { return static_cast<Heading>(stance(robot) / 64); }

  constexpr void put(Thing thing, Cell to) {
    word ^= static_cast<std::uint64_t>(cell(thing) ^ to) << 8 * thing;
  }
  constexpr void set(Colour robot, Stance stance) {
    constexpr std::uint64_t own_bits = 0xFF | bit<std::uint64_t>(39);
    const std::uint64_t bits = (stance & 0xFF) | static_cast<std::uint64_t>(stance & 0x100) << 31;
    word = (word & ~(own_bits << 8 * robot)) | bits << 8 * robot;
  }
  /// A beacon lies the same whatever the way.
  constexpr void pose(Thing thing, Heading way) {
    if (is_robot(thing)) return set(colour_of(thing), stance_of(cell(thing), way));
    word = way == upright ? word | upright_bit(thing) : word & ~upright_bit(thing);
  }
  /// The same as pose(thing, upright) if `stands`, with no branch.
  constexpr void stand_if(bool stands, Thing thing) {
    constexpr std::uint64_t facing_bits = 0xC0C0C0C0;
    const std::uint64_t mask = -std::uint64_t{stands};
    word &= ~(facing_bits & std::uint64_t{0xFF} << 8 * thing & mask);
    word |= upright_bit(thing) & mask;
  }

  friend bool operator==(Board, Board) = default;

 private:
  static constexpr std::uint64_t upright_bit(Thing thing) {
    return bit<std::uint64_t>(8 * beacon(colour_of(thing)) + (is_robot(thing) ? 7 : 6));
  }
};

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

  /// Change cells only through the functions below.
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
  constexpr void drive(Colour robot, Cell from, Stance to) {
    occupied_ ^= bit<Bitboard>(from) ^ bit<Bitboard>(to % 64);
    board.set(robot, to);
  }

 private:
  Bitboard occupied_ = 0;
  /// The top bit of the byte of each thing in the game.
  std::uint64_t present_ = 0;
};

}  // namespace solve::rambots
