#pragma once

#include <atomic>

#include "solver/base/buffer.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/error.hpp"
#include "solver/model/expansion.hpp"
#include "solver/retrograde/hashed/mark.hpp"
#include "solver/retrograde/hashed/packer.hpp"

namespace solve {

/// The bytes that a discovery holds. Threads may share it.
class Allowance {
 public:
  /// What `take` throws. The discovery adds how far it got.
  struct Spent {};

  explicit Allowance(std::uint64_t bytes) : limit_(bytes) {}

  void take(std::uint64_t bytes) {
    if (held_.fetch_add(bytes) + bytes > limit_) throw Spent{};
  }
  void give_back(std::uint64_t bytes) { held_ -= bytes; }
  Buffer buffer(std::uint64_t bytes) {
    take(bytes);
    return Buffer(bytes);
  }
  void drop(Buffer& buffer) {
    give_back(buffer.size());
    buffer = {};
  }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> held_ = 0;
};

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

  /// Keys come in three steps, each for many keys, so that their cache misses overlap. `packer`
  /// outlives the set, and is never narrower than the one before.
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
  std::uint32_t add(Reached move, std::size_t key_words, const Packer& packer,
                    Allowance& allowance) {
    if (size_ == room_ || packer_ != &packer) grow(key_words, packer, allowance);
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

  /// No key may be added after either.
  void drop_table(Allowance& allowance) { allowance.drop(table_); }
  void drop_records(Allowance& allowance) { allowance.drop(records_); }

 private:
  std::uint32_t* table() const { return reinterpret_cast<std::uint32_t*>(table_.data()); }
  /// The lowest bits of a hash choose its place, and the highest its rank and its set.
  std::uint32_t tag_of(std::uint64_t hash) const { return (hash >> 16) & ~mask_; }
  void grow(std::size_t key_words, const Packer& packer, Allowance& allowance);
  void rebuild_table(std::uint64_t places, std::size_t key_words, Allowance& allowance);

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
