// A discovery needs only the keys that moves lead to, so it also serves games that are no AnyGame.
#pragma once

#include <functional>

#include "solver/retrograde/hashed/discovery.hpp"

namespace solve {

struct KeySource {
  RecordShape shape;
  /// Replaces the expansion with that of these positions. Threads call it at once.
  std::function<void(std::span<const std::uint64_t>, Expansion&)> expand;
  /// Whether each mark is to be its position's layer, even where a move leads to an earlier one.
  bool keeps_layers = false;
};

Discovered discover(const KeySource& source, ReachedList roots, const Budget& budget,
                    const DiscoveryOptions& options);

}  // namespace solve
