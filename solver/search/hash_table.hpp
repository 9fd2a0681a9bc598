// The storage of the transposition table: proved bounds under whole keys, shared by all threads.
//
// A bucket fills whole cache lines, and has a version that is odd while it is being written:
//
//   | version | data 0 | data 1 | ... | key 0 | key 1 | ... |
//
//   data:  bits 31-30: era   29-24: log2 of the work   23-12: won - upper   11-0: won + lower
//
// A reader that sees the version change takes the probe as a miss, and a writer that finds the
// bucket taken drops its entry, so no thread waits and none sees a torn entry. Data of zero
// proves nothing, which makes zeroed memory an empty table.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <new>

#include "solver/base/budget.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/memory.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/bits.hpp"
#include "solver/game.hpp"
#include "solver/model/score.hpp"

namespace solve::search {

/// The table starts small enough for the processor's cache, and doubles in place as it fills.
template <std::size_t Words>
class HashTable {
 public:
  using Key = std::array<std::uint64_t, Words>;

  /// Never takes more than `memory`, unless that is less than one bucket.
  explicit HashTable(std::uint64_t memory) {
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

  template <Packed T>
  static Key key_from(const T& value) {
    Key key{};
    std::memcpy(key.data(), &value, sizeof(T));
    return key;
  }

  static std::uint64_t hash(const Key& key) {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : key) {
      const Uint128 product = Uint128{mixed ^ word} * 0x9E3779B97F4A7C15U;
      mixed = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    }
    return mixed;
  }

  void prefetch(std::uint64_t hash) const { prefetch_memory(&bucket_of(hash)); }

  Bounds probe(const Key& key, std::uint64_t hash) const {
    Bucket& bucket = bucket_of(hash);
    const std::uint32_t version = read(bucket.version);
    std::uint32_t data = 0;
    for (std::size_t way = 0; way < ways; ++way) {
      data |= read(bucket.data[way]) & -std::uint32_t{holds(bucket, way, key)};
    }
    return unpack(read(bucket.version) == (version & ~1U) ? data : 0);
  }

  /// Narrows the key's bounds. A new key replaces an entry of the oldest era, the one that took the
  /// least work. Returns whether the key is new to the table.
  bool store(const Key& key, std::uint64_t hash, Bounds bounds, std::uint64_t work) {
    Bucket& bucket = bucket_of(hash);
    std::uint32_t version = read(bucket.version) & ~1U;
    if (!std::atomic_ref(bucket.version).compare_exchange_strong(version, version + 1)) {
      return false;
    }
    // Each way gets a number, and the lowest is the key's own way, or else the cheapest to lose.
    std::uint64_t choice = ~std::uint64_t{0};
    for (std::size_t way = 0; way < ways; ++way) {
      const std::uint32_t data = read(bucket.data[way]);
      // An empty way holds the key of all zeros, which may be a real one, stored in another way.
      const bool own = holds(bucket, way, key) && data != 0;
      // The subtraction wraps, so that the current era counts highest and older eras lower.
      const std::uint32_t worth = (data - era_ - one_era) & -std::uint32_t{data != 0};
      choice = std::min(choice, ((std::uint64_t{worth} + 1) & (std::uint64_t{own} - 1)) << 8 | way);
    }
    const std::size_t way = choice & 0xFF;
    const bool is_new = choice > 0xFF;
    const std::uint32_t old = is_new ? 0 : read(bucket.data[way]);
    bounds.narrow(unpack(old));
    for (std::size_t i = 0; i < Words; ++i) write(bucket.keys[way][i], key[i]);
    const std::uint32_t log_work =
        std::max<std::uint32_t>(std::bit_width(work), old % one_era >> work_shift);
    write(bucket.data[way], era_ | pack(bounds, log_work));
    write(bucket.version, version + 2);
    return is_new;
  }

  std::uint64_t bytes() const { return size_ * sizeof(Bucket); }
  bool should_grow(std::uint64_t keys) const {
    return may_grow_ && bytes() < buffer_.size() && keys > size_ * ways * 3 / 4;
  }

  /// Starts a new era, whose entries replace older ones first, unless the `keys` stored in this era
  /// are few. Returns whether it did. No other thread may be using the table.
  bool age(std::uint64_t keys) {
    if (keys < size_ * ways / 8) return false;
    era_ += one_era;
    return true;
  }

  /// Doubles the size if the process has room. No other thread may be using the table.
  /// Gigabytes take seconds, so it gives up when the budget expires. That forgets the entries not
  /// yet moved, which is sound: each holds its whole key, so no other key can find it.
  void grow(const Budget& budget = {}) {
    may_grow_ = has_room_for(bytes());
    if (!may_grow_) return;
    size_ *= 2;
    // Bucket i splits into 2i and 2i+1, so going down overwrites only what has been moved.
    for (std::uint64_t index = size_ / 2; index-- > 0;) {
      if (index % buckets_between_checks == 0 && index > 0 && budget.expired()) return;
      const Bucket old = buckets_[index];
      buckets_[2 * index] = buckets_[2 * index + 1] = Bucket{};
      for (std::size_t way = 0; way < ways; ++way) {
        Bucket& half = buckets_[2 * index + (index_of(hash(old.keys[way])) & 1)];
        half.keys[way] = old.keys[way];
        half.data[way] = old.data[way];
      }
    }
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
  static constexpr std::size_t entry_bytes = 4 + sizeof(Key);
  static constexpr std::size_t ways = ((4 + 3 * entry_bytes + 63) / 64 * 64 - 4) / entry_bytes;
  static constexpr int bound_bits = 12;
  static constexpr int work_shift = 2 * bound_bits;
  static constexpr std::uint32_t one_era = 1U << 30;

  struct alignas(64) Bucket {
    std::uint32_t version;
    std::array<std::uint32_t, ways> data;
    std::array<Key, ways> keys;
  };

  template <class Word>
  static Word read(Word& word) {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }
  template <class Word>
  static void write(Word& word, Word value) {
    std::atomic_ref(word).store(value, std::memory_order_release);
  }

  static bool holds(Bucket& bucket, std::size_t way, const Key& key) {
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < Words; ++i) difference |= read(bucket.keys[way][i]) ^ key[i];
    return difference == 0;
  }

  static std::uint32_t pack(Bounds bounds, std::uint32_t log_work) {
    return log_work << work_shift | (won - bounds.upper) << bound_bits | (won + bounds.lower);
  }
  static Bounds unpack(std::uint32_t data) {
    constexpr auto field = low_bits<std::uint32_t>(bound_bits);
    return {static_cast<Score>(data & field) - won,
            won - static_cast<Score>(data >> bound_bits & field)};
  }

  std::uint64_t index_of(std::uint64_t hash) const { return (Uint128{hash} * size_) >> 64; }
  Bucket& bucket_of(std::uint64_t hash) const { return buckets_[index_of(hash)]; }

  Buffer buffer_;
  Bucket* buckets_ = nullptr;
  std::uint64_t first_size_ = 0;
  std::uint64_t size_ = 0;
  bool may_grow_ = true;
  /// Shifted to its bits of the data. When it wraps, some old entries merely stay longer.
  std::uint32_t era_ = 0;
};

}  // namespace solve::search
