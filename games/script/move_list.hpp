// What the hooks say about one position, whether they were interpreted or compiled.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/runtime/context.h"
#include "solver/outcome.hpp"

namespace solve::script {

/// A position has no more moves than this.
constexpr std::uint32_t most_moves = 100'000;

/// Twice a hash of a move's name, plus 1 if its player moves again. The hash is 0 unless labels
/// were asked for.
using Label = std::uint32_t;

constexpr Turn turn_of(Label label) { return label % 2 == 1 ? Turn::stays : Turn::passes; }

/// Letter case does not count, since it does not tell names apart.
constexpr LabelPart label_part(std::string_view text) {
  constexpr std::uint32_t base = 65599;
  LabelPart part{0, 1};
  for (const unsigned char byte : text) {
    part = {part.code * base + (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte),
            part.power * base};
  }
  return part;
}

struct Ending {
  std::optional<Value> value() const {
    return result < 0 ? std::nullopt : std::optional(static_cast<Value>(result));
  }
  friend bool operator==(const Ending&, const Ending&) = default;

  /// A Value, or -1 while play goes on.
  std::int32_t result = -1;
  /// Where the lead was asked for, this is the lead.
  std::int32_t margin = 0;
};

/// It keeps its memory from one position to the next.
struct MoveList {
  void grow(std::size_t words) {
    labels.resize(std::max<std::size_t>(2 * labels.size(), 16));
    successors.resize(labels.size() * words);
  }
  std::span<const Label> used_labels() const { return {labels.data(), size}; }

  std::uint32_t size = 0;
  /// For each move, the words of the position as the hook left it, with the same player to move.
  std::vector<std::uint64_t> successors;
  std::vector<Label> labels;
  /// Only if they were asked for.
  std::vector<std::string> names;
  /// Why the game is over, if that was asked and the file says.
  std::string reason;
};

}  // namespace solve::script
