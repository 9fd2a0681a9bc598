// The memory of a table that threads share without waiting for each other.
//
// A bucket fills whole cache lines, and has a version that is odd while it is being written. A
// reader that sees the version change takes the probe as a miss, and a writer that finds the bucket
// taken drops its entry, so none sees a torn entry.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <new>

#include "solver/base/budget.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/memory.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/bits.hpp"

namespace solve::search {

template <class Word>
Word shared_read(Word& word) {
  return std::atomic_ref(word).load(std::memory_order_acquire);
}

template <class Word>
void shared_write(Word& word, Word value) {
  std::atomic_ref(word).store(value, std::memory_order_release);
}

/// Whether no thread has written the bucket since its version was read.
inline bool is_unchanged(std::uint32_t& version, std::uint32_t as_read) {
  return shared_read(version) == (as_read & ~1U);
}

/// False if another thread is writing the bucket.
class BucketLock {
 public:
  explicit BucketLock(std::uint32_t& version)
      : version_(version),
        before_(shared_read(version) & ~1U),
        is_held_(std::atomic_ref(version).compare_exchange_strong(before_, before_ + 1)) {}
  BucketLock(const BucketLock&) = delete;
  BucketLock& operator=(const BucketLock&) = delete;
  ~BucketLock() {
    if (is_held_) shared_write(version_, before_ + 2);
  }

  explicit operator bool() const { return is_held_; }

 private:
  std::uint32_t& version_;
  std::uint32_t before_;
  bool is_held_;
};

template <std::size_t Words>
std::uint64_t hash_key(const std::array<std::uint64_t, Words>& key) {
  std::uint64_t mixed = 0;
  for (const std::uint64_t word : key) {
    const Uint128 product = Uint128{mixed ^ word} * 0x9E3779B97F4A7C15U;
    mixed = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  }
  return mixed;
}

/// The entries of a bucket: three at least, and as many as fill whole cache lines.
constexpr std::size_t ways_in_bucket(std::size_t entry_bytes) {
  return ((4 + 3 * entry_bytes + 63) / 64 * 64 - 4) / entry_bytes;
}

/// Starts small enough for the processor's cache, and doubles in place as it fills. A Bucket has
/// `ways`, `hash_at(way)` and `copy_way(way, to)`, and is empty when it is all zeros.
template <class Bucket>
class Buckets {
 public:
  /// Never takes more than `memory`, unless that is less than one bucket.
  explicit Buckets(std::uint64_t memory) {
    std::uint64_t most = std::max<std::uint64_t>(memory / sizeof(Bucket), 1);
    while (buffer_.size() == 0) {
      const int doublings = std::bit_width(most * sizeof(Bucket) / (2 * first_bytes));
      first_size_ = most >> doublings;
      try {
        buffer_ = Buffer((first_size_ << doublings) * sizeof(Bucket));
      } catch (const std::bad_alloc&) {
        // The budget is a limit, and the system may grant less.
        if (doublings == 0) throw;
        most /= 2;
      }
    }
    buckets_ = buffer_.as<Bucket>().data();
    size_ = first_size_;
  }

  Bucket& of(std::uint64_t hash) const { return buckets_[index_of(hash)]; }
  void prefetch(std::uint64_t hash) const { prefetch_memory(&of(hash)); }

  std::uint64_t bytes() const { return size_ * sizeof(Bucket); }
  std::uint64_t capacity() const { return size_ * Bucket::ways; }
  bool should_grow(std::uint64_t keys) const {
    return may_grow_ && 2 * bytes() <= std::min(buffer_.size(), limit_) &&
           keys > capacity() * 3 / 4;
  }

  /// Doubles the size if the process has room. No other thread may be using the table.
  /// Gigabytes take seconds, so it gives up when the budget expires. That forgets the entries not
  /// yet moved, which is sound: each holds its whole key, so no other key can find it.
  void grow(const Budget& budget) {
    may_grow_ = has_room_for(bytes());
    if (!may_grow_) return;
    size_ *= 2;
    most_size_ = std::max(most_size_, size_);
    // Bucket i splits into 2i and 2i+1, so going down overwrites only what has been moved.
    for (std::uint64_t index = size_ / 2; index-- > 0;) {
      if (index % buckets_between_checks == 0 && index > 0 && budget.expired_for_good()) return;
      const Bucket old = buckets_[index];
      buckets_[2 * index] = buckets_[2 * index + 1] = Bucket{};
      for (std::size_t way = 0; way < Bucket::ways; ++way) {
        old.copy_way(way, buckets_[2 * index + (index_of(old.hash_at(way)) & 1)]);
      }
    }
  }

  /// From now on it takes no more than `memory`, or its first size. If it has touched more, it
  /// starts again, empty. No other thread may be using the table.
  void limit(std::uint64_t memory) {
    limit_ = memory;
    if (most_size_ * sizeof(Bucket) <= memory || most_size_ <= first_size_) return;
    const std::uint64_t reserved = buffer_.size();
    *this = Buckets(0);
    *this = Buckets(reserved);
    limit_ = memory;
  }

  /// Back to the first size, empty. No other thread may be using the table.
  void clear() {
    size_ = first_size_;
    may_grow_ = true;
    std::fill_n(buckets_, size_, Bucket{});
  }

 private:
  static constexpr std::size_t first_bytes = std::size_t{1} << 17;
  static constexpr std::uint64_t buckets_between_checks = 1 << 17;

  std::uint64_t index_of(std::uint64_t hash) const { return (Uint128{hash} * size_) >> 64; }

  Buffer buffer_;
  Bucket* buckets_ = nullptr;
  std::uint64_t first_size_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t most_size_ = 0;
  std::uint64_t limit_ = UINT64_MAX;
  bool may_grow_ = true;
};

}  // namespace solve::search
