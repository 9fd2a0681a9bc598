// The weak solver's transposition table, shared by all threads. An entry holds a whole key, a set
// of its variants, and a mark:
//
//   highest 4 bits: log4 of the work    next bit: whether the mover succeeds    rest: the key's tag
//
// Zeroed memory holds no variants, and so is an empty table.
#pragma once

#include <algorithm>
#include <bit>

#include "solver/search/buckets.hpp"
#include "solver/search/weak/tree.hpp"

namespace solve::search {

template <class Key>
class WeakTable {
  using Words = decltype(Key::words);
  using Mark = decltype(Key::tag);
  using Variants = decltype(Key::variant);
  using Result = WeakResult<Variants>;

 public:
  struct Address {
    friend bool operator==(const Address&, const Address&) = default;

    Key key;
    std::uint64_t hash;
  };

  explicit WeakTable(std::uint64_t memory) : buckets_(memory) {}

  /// Also starts to fetch the entry.
  Address address(const Key& key) const {
    const Address address{key, hash(key.words, key.tag, key.variant)};
    buckets_.prefetch(address.hash);
    return address;
  }

  std::optional<Result> probe(const Address& address) const {
    const Key& key = address.key;
    Bucket& bucket = buckets_.of(address.hash);
    const std::uint32_t version = shared_read(bucket.version);
    for (std::size_t way = 0; way < Bucket::ways; ++way) {
      if (!has_words(bucket, way, key.words)) continue;
      const Mark mark = shared_read(bucket.marks[way]);
      const Variants variants = shared_read(bucket.variants[way]);
      if ((mark & tag_bits) != key.tag || !can_merge(variants, key.variant) ||
          (variants & key.variant) == 0) {
        continue;
      }
      if (!is_unchanged(bucket.version, version)) break;
      return Result{(mark & success_bit) != 0, is_numbered(variants) ? Variants{0} : variants};
    }
    return std::nullopt;
  }

  /// A new entry replaces the one that took the least work. Returns whether it is new.
  bool store(const Address& address, Result result, std::uint64_t work) {
    const Key& key = address.key;
    Bucket& bucket = buckets_.of(address.hash);
    const BucketLock lock(bucket.version);
    if (!lock) return false;
    const Mark identity = key.tag | (result.succeeds ? success_bit : 0);
    Mark mark = identity | std::min<Mark>(std::bit_width(work) / 2, 15) << work_shift;
    Variants variants = key.variant | (is_numbered(key.variant) ? 0 : result.variants);
    std::size_t choice = 0;
    bool is_new = true;
    for (std::size_t way = 0; way < Bucket::ways && is_new; ++way) {
      is_new = !has_words(bucket, way, key.words) ||
               (bucket.marks[way] & (success_bit | tag_bits)) != identity ||
               !can_merge(bucket.variants[way], variants);
      if (!is_new || bucket.marks[way] < bucket.marks[choice]) choice = way;
    }
    if (!is_new) {
      variants |= bucket.variants[choice];
      mark = std::max(mark, bucket.marks[choice]);
    }
    for (std::size_t i = 0; i < key.words.size(); ++i) {
      shared_write(bucket.words[choice][i], key.words[i]);
    }
    shared_write(bucket.marks[choice], mark);
    shared_write(bucket.variants[choice], variants);
    return is_new;
  }

  bool should_grow(std::uint64_t keys) const { return buckets_.should_grow(keys); }
  void grow(const Budget& budget) { buckets_.grow(budget); }

 private:
  static constexpr int work_shift = 8 * sizeof(Mark) - 4;
  static constexpr Mark success_bit = Mark{1} << (work_shift - 1);
  static constexpr Mark tag_bits = success_bit - 1;
  static constexpr std::size_t entry_bytes = sizeof(Words) + sizeof(Mark) + sizeof(Variants);

  struct alignas(64) Bucket {
    static constexpr std::size_t ways = ways_in_bucket(entry_bytes);

    std::uint64_t hash_at(std::size_t way) const {
      return hash(words[way], marks[way] & tag_bits, variants[way]);
    }
    void copy_way(std::size_t way, Bucket& to) const {
      to.marks[way] = marks[way];
      to.variants[way] = variants[way];
      to.words[way] = words[way];
    }

    std::uint32_t version;
    std::array<Mark, ways> marks;
    std::array<Variants, ways> variants;
    std::array<Words, ways> words;
  };

  static bool has_words(Bucket& bucket, std::size_t way, const Words& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (shared_read(bucket.words[way][i]) != words[i]) return false;
    }
    return true;
  }

  static bool is_numbered(Variants variants) { return (variants & Key::numbered) != 0; }
  /// Whether both are sets, or both name the same variant.
  static bool can_merge(Variants a, Variants b) { return !is_numbered(a | b) || a == b; }

  static std::uint64_t hash(const Words& words, Mark tag, Variants variants) {
    const std::uint64_t number = is_numbered(variants) ? std::uint64_t{variants} << 32 : 0;
    return hash_key(std::array{hash_key(words) ^ number ^ tag});
  }

  Buckets<Bucket> buckets_;
};

}  // namespace solve::search
