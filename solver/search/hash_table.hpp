// The storage of the transposition table: proved bounds under whole keys, shared by all threads.
//
//   | version | data 0 | data 1 | ... | key 0 | key 1 | ... |
//
//   data:  bits 31-30: era   29-24: log2 of the work   23-12: won - upper   11-0: won + lower
//
// Data of zero proves nothing, which makes zeroed memory an empty table.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "solver/bits.hpp"
#include "solver/game.hpp"
#include "solver/model/score.hpp"
#include "solver/search/buckets.hpp"

namespace solve::search {

template <std::size_t Words>
class HashTable {
 public:
  using Key = std::array<std::uint64_t, Words>;

  explicit HashTable(std::uint64_t memory) : buckets_(memory) {}

  template <Packed T>
  static Key key_from(const T& value) {
    Key key{};
    std::memcpy(key.data(), &value, sizeof(T));
    return key;
  }

  static std::uint64_t hash(const Key& key) { return hash_key(key); }

  void prefetch(std::uint64_t hash) const { buckets_.prefetch(hash); }

  Bounds probe(const Key& key, std::uint64_t hash) const {
    Bucket& bucket = buckets_.of(hash);
    const std::uint32_t version = shared_read(bucket.version);
    std::uint32_t data = 0;
    for (std::size_t way = 0; way < ways; ++way) {
      data |= shared_read(bucket.data[way]) & -std::uint32_t{holds(bucket, way, key)};
    }
    return unpack(is_unchanged(bucket.version, version) ? data : 0);
  }

  /// Narrows the key's bounds. A new key replaces an entry of the oldest era, the one that took the
  /// least work. Returns whether the key is new to the table.
  bool store(const Key& key, std::uint64_t hash, Bounds bounds, std::uint64_t work) {
    Bucket& bucket = buckets_.of(hash);
    const BucketLock lock(bucket.version);
    if (!lock) return false;
    // Each way gets a number, and the lowest is the key's own way, or else the cheapest to lose.
    std::uint64_t choice = ~std::uint64_t{0};
    for (std::size_t way = 0; way < ways; ++way) {
      const std::uint32_t data = shared_read(bucket.data[way]);
      // An empty way holds the key of all zeros, which may be a real one, stored in another way.
      const bool own = holds(bucket, way, key) && data != 0;
      // The subtraction wraps, so that the current era counts highest and older eras lower.
      const std::uint32_t worth = (data - era_ - one_era) & -std::uint32_t{data != 0};
      choice = std::min(choice, ((std::uint64_t{worth} + 1) & (std::uint64_t{own} - 1)) << 8 | way);
    }
    const std::size_t way = choice & 0xFF;
    const bool is_new = choice > 0xFF;
    const std::uint32_t old = is_new ? 0 : shared_read(bucket.data[way]);
    bounds.narrow(unpack(old));
    for (std::size_t i = 0; i < Words; ++i) shared_write(bucket.keys[way][i], key[i]);
    const std::uint32_t log_work =
        std::max<std::uint32_t>(std::bit_width(work), old % one_era >> work_shift);
    shared_write(bucket.data[way], era_ | pack(bounds, log_work));
    return is_new;
  }

  std::uint64_t bytes() const { return buckets_.bytes(); }
  bool should_grow(std::uint64_t keys) const { return buckets_.should_grow(keys); }

  /// Starts a new era, whose entries replace older ones first, unless the `keys` stored in this era
  /// are few. Returns whether it did. No other thread may be using the table.
  bool age(std::uint64_t keys) {
    if (keys < buckets_.capacity() / 8) return false;
    era_ += one_era;
    return true;
  }

  void grow(const Budget& budget = {}) { buckets_.grow(budget); }
  void limit(std::uint64_t memory) { buckets_.limit(memory); }
  void clear() { buckets_.clear(); }

 private:
  static constexpr std::size_t ways = ways_in_bucket(4 + sizeof(Key));
  static constexpr int bound_bits = 12;
  static constexpr int work_shift = 2 * bound_bits;
  static constexpr std::uint32_t one_era = 1U << 30;

  struct alignas(64) Bucket {
    static constexpr std::size_t ways = HashTable::ways;

    std::uint64_t hash_at(std::size_t way) const { return hash(keys[way]); }
    void copy_way(std::size_t way, Bucket& to) const {
      to.keys[way] = keys[way];
      to.data[way] = data[way];
    }

    std::uint32_t version;
    std::array<std::uint32_t, ways> data;
    std::array<Key, ways> keys;
  };

  static bool holds(Bucket& bucket, std::size_t way, const Key& key) {
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < Words; ++i) difference |= shared_read(bucket.keys[way][i]) ^ key[i];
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

  Buckets<Bucket> buckets_;
  /// Shifted to its bits of the data. When it wraps, some old entries merely stay longer.
  std::uint32_t era_ = 0;
};

}  // namespace solve::search
