#pragma once

#include <cstdint>

#include "solver/outcome.hpp"

namespace solve {

/// What the discovery learned of a position: its ending, or else its *layer*, which is the number
/// of moves that lead to it inside its tier. If every move inside a tier leads to a higher mark,
/// the tier is solved by falling mark in one pass, and none of its moves is stored.
using Mark = std::uint8_t;

inline constexpr Mark last_layer = 252;

constexpr bool is_ending(Mark mark) { return mark > last_layer; }
constexpr Mark ending_mark(Value value) { return last_layer + 1 + static_cast<int>(value); }
constexpr Outcome ending_of(Mark mark) {
  return Outcome::of(static_cast<Value>(mark - last_layer - 1), 0);
}

}  // namespace solve
