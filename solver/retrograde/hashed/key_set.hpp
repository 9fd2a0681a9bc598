#pragma once

#include <atomic>
#include <cstdint>

#include "solver/base/buffer.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/error.hpp"
#include "solver/model/expansion.hpp"
#include "solver/outcome.hpp"
#include "solver/retrograde/hashed/packer.hpp"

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

/// Distinct keys in the order of their arrival, which makes it a queue of positions too. One thread
/// at a time may add to it.
///
///   records   key | position | mark, packed, one after another
///   table     open addressing: some bits of the hash | 1 + the record's number
class KeySet {
 public:
  std::uint32_t size() const { return size_; }
  const Packer& packer() const { return *packer_; }
  const std::uint8_t* record(std::uint32_t number) const {
    return records_.data() + std::uint64_t{number} * stride_;
  }
  Mark& mark(std::uint32_t number) const {
    return records_.data()[(number + std::uint64_t{1}) * stride_ - 1];
  }
  std::uint64_t hash_at(std::uint32_t number, std::size_t key_words) const;

  /// Call prefetch_table, prefetch_record and add in turn, each for many keys, so that their cache
  /// misses overlap. `packer` outlives the set, and is never narrower than the one before.
  void prefetch_table(std::uint64_t hash) const {
    if (size_ != 0) prefetch_memory(&table()[hash & mask_]);
  }
  void prefetch_record(std::uint64_t hash) const {
    if (size_ == 0) return;
    const std::uint32_t tag = tag_of(hash);
    std::uint32_t place = hash & mask_;
    for (std::uint32_t entry = 0; (entry = table()[place]) != 0; place = (place + 1) & mask_) {
      if ((entry & ~mask_) != tag) continue;
      const std::uint8_t* own = record((entry & mask_) - 1);
      prefetch_memory(own);
      prefetch_memory(own + stride_ - 1);
      return;
    }
  }
  /// The number of the key's record, which is new unless the key was there.
  std::uint32_t add(Reached move, std::size_t key_words, const Packer& packer, MemoryMeter& meter) {
    if (size_ == room_ || packer_ != &packer) grow(key_words, packer, meter);
    const std::uint32_t tag = tag_of(move.hash());
    std::uint32_t place = move.hash() & mask_;
    for (std::uint32_t entry = 0; (entry = table()[place]) != 0; place = (place + 1) & mask_) {
      const std::uint32_t number = (entry & mask_) - 1;
      if ((entry & ~mask_) == tag && packer.matches(record(number), key_words, move.record())) {
        return number;
      }
    }
    table()[place] = tag | (size_ + 1);
    packer.pack(move.record(), records_.data() + std::uint64_t{size_} * stride_);
    return size_++;
  }

  /// No key may be added after either call.
  void drop_table(MemoryMeter& meter) { meter.drop(table_); }
  void drop_records(MemoryMeter& meter) { meter.drop(records_); }

 private:
  std::uint32_t* table() const { return reinterpret_cast<std::uint32_t*>(table_.data()); }
  /// The lowest bits of a hash choose its place, and the highest its rank and its set.
  std::uint32_t tag_of(std::uint64_t hash) const { return (hash >> 16) & ~mask_; }
  void grow(std::size_t key_words, const Packer& packer, MemoryMeter& meter);
  void rebuild_table(std::uint64_t places, std::size_t key_words, MemoryMeter& meter);

  Buffer records_;
  Buffer table_;
  const Packer* packer_ = nullptr;
  std::size_t stride_ = 0;
  std::uint32_t size_ = 0;
  /// The size at which the records or the table must grow.
  std::uint32_t room_ = 0;
  std::uint32_t mask_ = 0;
};

}  // namespace solve
