// What a full solve covers, and what it costs.
#pragma once

#include <cstdint>

#include "solver/outcome.hpp"

namespace solve {

enum class Storage : std::uint8_t { hashed, dense };

/// Real positions by value, with no symmetry or reduction applied.
struct Counts {
  std::uint64_t win = 0;
  std::uint64_t loss = 0;
  std::uint64_t draw = 0;

  std::uint64_t positions() const { return win + loss + draw; }
  void add(Value value, std::uint64_t weight) {
    (value == Value::win ? win : value == Value::loss ? loss : draw) += weight;
  }
  Counts& operator+=(const Counts& other) {
    win += other.win;
    loss += other.loss;
    draw += other.draw;
    return *this;
  }
  friend bool operator==(const Counts&, const Counts&) = default;
};

/// Which positions the counts cover.
enum class Scope : std::uint8_t { reachable, all };

/// The size of a whole solve, known before any work is done.
struct SizeEstimate {
  double slots = 0;
  /// Peak memory.
  double bytes = 0;
  /// False past the largest rules that the storage can number, whatever the memory.
  bool possible = true;
  /// The least that even a solve of some tiers, or one that spills to disk, would need.
  double least_bytes = 0;
};

/// How a saved solve went, which may differ between equal runs.
struct SaveFacts {
  std::uint64_t tiers = 0;
  std::uint64_t resumed_tiers = 0;
  std::uint64_t journal_bytes = 0;
  /// Bytes sent by all ranks together.
  std::uint64_t traffic = 0;
};

}  // namespace solve
