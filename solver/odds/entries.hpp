// A position's branches in a few bytes each, with numbers in place of the next positions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace solve::odds {

/// The number of a position, or of an end of the game.
using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;

/// A position is a list of entries: each outcome, followed by its moves. A finished position has
/// one move, which leads to its end.
///
///   30 bits   1 bit           1 bit
///   target    ends the turn   1       a move
///   weight    starts a choice 0       an outcome
struct Entry {
  static Entry move(Node target, bool ends_turn) { return {target << 2 | (ends_turn ? 3 : 1)}; }
  static Entry outcome(std::uint32_t weight, bool starts_choice) {
    return {weight << 2 | (starts_choice ? 2 : 0)};
  }

  bool is_move() const { return (bits & 1) != 0; }
  bool starts_choice() const { return (bits & 3) == 2; }
  /// Always false in a game for one, unless its turns are counted.
  bool ends_turn() const { return (bits & 2) != 0; }
  Node target() const { return bits >> 2; }
  /// For loops that must not branch: 0 for an outcome.
  Node target_or_zero() const { return target() * (bits & 1); }
  /// A move, with `numbers[target]` as its target. An outcome is left as it is.
  Entry renumbered(std::span<const Node> numbers) const {
    return {bits ^ ((target() ^ numbers[target_or_zero()]) << 2) * (bits & 1)};
  }
  std::uint32_t weight() const { return bits >> 2; }

  std::uint32_t bits;
};

using Entries = std::span<const Entry>;

/// Takes the first choice off a position's entries.
inline Entries take_choice(Entries& rest) {
  std::size_t size = 1;
  while (size < rest.size() && !rest[size].starts_choice()) ++size;
  return std::exchange(rest, rest.subspan(size)).first(size);
}

/// Takes the first outcome off a choice, and gives its moves.
inline Entries take_outcome(Entries& rest) {
  std::size_t size = 1;
  while (size < rest.size() && rest[size].is_move()) ++size;
  return std::exchange(rest, rest.subspan(size)).subspan(1, size - 1);
}

/// Whether some choice has, after each of its outcomes, a move that is `allowed`, and after at
/// least one a move that is `wanted`.
template <class Allowed, class Wanted>
bool has_choice(Entries entries, Allowed allowed, Wanted wanted) {
  while (!entries.empty()) {
    bool is_allowed = true;
    bool is_wanted = false;
    for (Entries choice = take_choice(entries); is_allowed && !choice.empty();) {
      const Entries moves = take_outcome(choice);
      is_allowed = std::ranges::any_of(moves, allowed);
      is_wanted = is_wanted || std::ranges::any_of(moves, wanted);
    }
    if (is_allowed && is_wanted) return true;
  }
  return false;
}

/// The entries of positions that are stored one after another. Each list follows a head, which is
/// an outcome whose weight is the list's length.
inline Entries entries_after(const Entry* head) { return {head + 1, head->weight()}; }
inline Entry head_of(std::size_t length) { return Entry::outcome(length, false); }

}  // namespace solve::odds
