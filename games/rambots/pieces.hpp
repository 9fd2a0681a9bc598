// The pieces of RAMbots, and the pools and programs made of them. The rules are in round.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "solver/bits.hpp"

namespace solve::rambots {

/// Of a piece, a beacon or a robot.
enum Colour : std::uint8_t { red, yellow, green, blue };
inline constexpr std::array<Colour, 4> colours = {red, yellow, green, blue};

template <class T>
using ByColour = std::array<T, 4>;

/// How a robot or an action lies. Only an action can be hidden.
enum Heading : std::uint8_t { north, east, south, west, upright, hidden_heading };
inline constexpr std::array<Heading, 5> headings = {north, east, south, west, upright};

constexpr Heading opposite(Heading way) { return static_cast<Heading>(way ^ 2); }

inline constexpr int piece_kinds = 12;

struct Piece {
  /// r1 r2 r3 y1 ... b3, from 0. The index after b3 is a hidden piece.
  std::uint8_t index = piece_kinds;

  static constexpr Piece at(int index) { return {static_cast<std::uint8_t>(index)}; }
  static constexpr Piece of(Colour colour, int size) { return at(3 * colour + size - 1); }
  constexpr Colour colour() const { return static_cast<Colour>(index / 3); }
  constexpr int size() const { return index % 3 + 1; }
  constexpr bool is_hidden() const { return index == piece_kinds; }

  friend bool operator==(Piece, Piece) = default;
};

/// Bit i is the piece of index i.
using PieceSet = unsigned;

/// A multiset of pieces, five bits a kind, so that pools add and subtract as numbers.
///
///   bit  59..55  ...  14..10  9..5  4..0
///          b3           r3     r2    r1
class Pool {
 public:
  static constexpr int capacity = 31;

  constexpr Pool() = default;
  constexpr explicit Pool(Piece piece, int copies = 1)
      : counts_(static_cast<std::uint64_t>(copies) << 5 * piece.index) {}

  constexpr int count(Piece piece) const { return counts_ >> 5 * piece.index & capacity; }
  constexpr int size() const {
    int total = 0;
    for (std::uint64_t rest = counts_; rest != 0; rest >>= 5) total += rest & capacity;
    return total;
  }
  constexpr PieceSet kinds() const {
    PieceSet present = 0;
    for (int i = 0; i < piece_kinds; ++i) present |= count(Piece::at(i)) > 0 ? 1U << i : 0;
    return present;
  }

  constexpr bool contains(Pool part) const {
    for (int i = 0; i < piece_kinds; ++i) {
      if (part.count(Piece::at(i)) > count(Piece::at(i))) return false;
    }
    return true;
  }

  constexpr void operator+=(Pool other) { counts_ += other.counts_; }
  /// `other` must be part of this pool.
  constexpr void operator-=(Pool other) { counts_ -= other.counts_; }
  friend constexpr Pool operator+(Pool a, Pool b) { return a += b, a; }
  friend constexpr Pool operator-(Pool a, Pool b) { return a -= b, a; }
  friend bool operator==(Pool, Pool) = default;

 private:
  std::uint64_t counts_ = 0;
};

/// `g2N`; or `g2?`, with its heading hidden; or `?`, with both parts hidden.
struct Action {
  Piece piece{};
  Heading heading = hidden_heading;

  constexpr bool is_hidden() const { return heading == hidden_heading; }
  friend bool operator==(Action, Action) = default;
};

inline constexpr int max_actions = 5;

struct Program {
  /// Slots past the length hold a default Action, so that equal programs have equal bytes.
  std::array<Action, max_actions> actions{};
  std::uint8_t length = 0;

  constexpr const Action* begin() const { return actions.data(); }
  constexpr const Action* end() const { return actions.data() + length; }
  constexpr void push(Action action) { actions[length++] = action; }
  constexpr void pop() { actions[--length] = {}; }

  /// The pieces that it names.
  constexpr Pool pieces() const {
    Pool pool;
    for (const Action action : *this) {
      if (!action.piece.is_hidden()) pool += Pool(action.piece);
    }
    return pool;
  }
  constexpr bool has_hidden() const {
    bool hidden = false;
    for (const Action action : *this) hidden |= action.is_hidden();
    return hidden;
  }

  /// For known programs: shorter ones first, then by each action's piece and heading.
  /// It is a 1 followed by one digit in base 64 an action.
  constexpr std::uint64_t code() const {
    std::uint64_t digits = 1;
    for (const Action action : *this)
      digits = digits << 6 | (5 * action.piece.index + action.heading);
    return digits;
  }
  static constexpr Program of_code(std::uint64_t digits) {
    if (digits == 1) return {};
    Program program = of_code(digits >> 6);
    program.push({Piece::at(digits % 64 / 5), headings[digits % 64 % 5]});
    return program;
  }

  friend bool operator==(const Program&, const Program&) = default;
};

using Programs = ByColour<Program>;

}  // namespace solve::rambots
