#pragma once

#include <optional>
#include <span>

#include "solver/base/prefetch.hpp"
#include "solver/retrograde/hashed/key_set.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve {

/// A stage's keys are cut by their hashes into this many sets, so that threads need no locks.
inline constexpr int shard_bits = 6;
inline constexpr std::size_t shard_count = 1 << shard_bits;

inline std::size_t shard_of(HashPlace place) { return place.within >> (64 - shard_bits); }

/// The keys of one stage that this rank holds, once all are known. They are numbered by rising
/// hash, then by their bytes, as in a table file. All its arrays lie in one block of bytes.
class KeyTier {
 public:
  /// Empties the shards. Without `keeps_layers`, all unfinished positions are put in layer 0.
  KeyTier(std::span<KeySet, shard_count> shards, RecordShape shape, const Packer& packer, int ranks,
          bool keeps_layers, MemoryMeter& meter);

  std::uint64_t size() const { return size_; }
  std::span<const Mark> marks() const { return {bytes_ + marks_at_, size_}; }
  std::span<const std::uint8_t> bytes() const { return {bytes_, byte_count_}; }
  /// Gives up its memory. It is unusable until read_from says where a copy of the bytes is.
  void drop(MemoryMeter& meter) { meter.drop(owned_); }
  void read_from(const std::uint8_t* copy) { bytes_ = copy; }

  /// A look-up has three steps, so that a batch can take each for all its keys.
  const std::uint32_t* bucket(std::uint64_t hash) const {
    return directory() + bucket_number(HashPlace(hash, ranks_).within);
  }
  void prefetch_keys(const std::uint32_t* bucket) const {
    prefetch_memory(key(bucket[0]));
    prefetch_memory(key(bucket[1]) - 1);
  }
  std::optional<std::uint32_t> find(const std::uint32_t* bucket, const std::uint64_t* words) const {
    for (std::uint32_t number = bucket[0]; number < bucket[1]; ++number) {
      if (keys_.matches(key(number), keys_.words(), words)) return number;
    }
    return std::nullopt;
  }

  void read_key(std::uint64_t number, std::uint64_t* words) const {
    keys_.unpack(key(number), keys_.words(), words);
  }
  void prefetch_position(std::uint64_t number) const {
    prefetch_memory(positions_.words() == 0 ? key(number) : position(number));
  }
  /// RecordShape::input_words of them.
  void read_position(std::uint64_t number, std::uint64_t* words) const {
    if (positions_.words() == 0) return read_key(number, words);
    positions_.unpack(position(number), positions_.words(), words);
  }

 private:
  const std::uint32_t* directory() const { return reinterpret_cast<const std::uint32_t*>(bytes_); }
  std::uint64_t bucket_number(std::uint64_t within) const {
    return static_cast<std::uint64_t>(Uint128{within} * (buckets_a_shard_ * shard_count) >> 64);
  }
  const std::uint8_t* key(std::uint64_t number) const {
    return bytes_ + keys_at_ + number * keys_.bytes();
  }
  const std::uint8_t* position(std::uint64_t number) const {
    return bytes_ + positions_at_ + number * positions_.bytes();
  }
  std::vector<std::uint32_t> order_shard(const KeySet& set, std::size_t shard, std::uint32_t first);
  void copy_shard(const KeySet& set, std::span<const std::uint32_t> order, std::uint64_t first,
                  bool keeps_layers);

  Packer keys_;
  Packer positions_;
  int ranks_;
  std::uint64_t size_ = 0;
  std::uint64_t buckets_a_shard_ = 0;
  /// The directory comes first. It gives the number of each bucket's first key.
  std::uint64_t keys_at_ = 0;
  std::uint64_t positions_at_ = 0;
  std::uint64_t marks_at_ = 0;
  std::uint64_t byte_count_ = 0;
  Buffer owned_;
  const std::uint8_t* bytes_ = nullptr;
};

}  // namespace solve
