// The memory that an interpreter shares with its host. library/batch.lua declares the same.
#pragma once

#include <cstdint>
#include <optional>

#include "solver/outcome.hpp"

namespace solve::script {

/// What the hooks say about one position.
struct Answer {
  std::optional<Value> value() const {
    return result < 0 ? std::nullopt : std::optional(static_cast<Value>(result));
  }

  /// Its moves run from the end of the previous position's.
  std::int32_t end_of_moves;
  /// A Value, or -1 while play goes on.
  std::int32_t result;
  std::int32_t margin;
};

/// A hash of a move's name, whose lowest bit says whether its player moves again.
using Label = std::uint32_t;

constexpr Turn turn_of(Label label) { return label % 2 == 1 ? Turn::stays : Turn::passes; }

/// Each includes the one before. Without `labels`, a move's label gives only its turn.
enum class Wants : std::int32_t {
  results,
  moves,
  labels
};  // NOLINT(performance-enum-size): Lua reads it

struct Batch {
  const std::uint64_t* positions;
  Answer* answers;
  /// For each move, the position as the hook left it, with the same player to move.
  std::uint64_t* successors;
  Label* labels;
  std::int32_t count;
  /// The position that is being answered.
  std::int32_t at;
  /// The moves so far, and the most that the two arrays hold.
  std::int32_t made;
  std::int32_t room;
  Wants wants;
  /// Until the library next asks whether it may go on.
  std::int32_t steps_left;
  /// Of the file's latest step.
  std::int32_t line;
};

}  // namespace solve::script
