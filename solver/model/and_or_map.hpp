#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/base/buffer.hpp"
#include "solver/model/and_or_node.hpp"

namespace solve {

/// A map from nodes to numbers below 2^16, for the hundred million positions of a large proof.
/// It holds each whole key, without its zero bytes, so one position is never taken for another.
class AndOrMap {
 public:
  std::optional<int> find(const AndOrNode& key) const;
  /// Returns whether the key is new.
  bool set(const AndOrNode& key, int number);

  std::uint64_t size() const { return size_; }
  /// The most memory that it takes until a few thousand more keys are set.
  std::uint64_t bytes() const;

 private:
  struct Key;

  /// The slot that holds the key, or the empty one where it belongs.
  std::uint64_t& slot_of(const Key& key) const;
  /// A record is the number, and then the key.
  std::uint8_t* record_at(std::uint64_t slot) const;
  void grow();

  /// Each slot has bits 63-40 of its key's hash, and below them its record's offset plus one.
  Buffer slots_{512};
  /// Records fill each chunk until the next might not fit.
  std::vector<Buffer> chunks_;
  std::uint64_t end_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace solve
