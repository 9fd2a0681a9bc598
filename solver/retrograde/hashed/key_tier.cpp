#include "solver/retrograde/hashed/key_tier.hpp"

#include <numeric>

#include "solver/base/parallel.hpp"
#include "solver/base/prefetch.hpp"

namespace solve {

KeyTier::KeyTier(std::span<KeySet, shard_count> shards, RecordShape shape, const Packer& packer,
                 int ranks, bool keeps_layers, MemoryMeter& meter)
    : keys_(packer.part(0, shape.key_words)),
      positions_(packer.part(shape.key_words, shape.position_words)),
      ranks_(ranks) {
  constexpr std::uint64_t keys_a_bucket = 3;
  constexpr std::uint64_t least_parallel_keys = 1 << 12;
  std::array<std::uint64_t, shard_count> firsts{};
  for (std::size_t shard = 0; shard < shard_count; ++shard) {
    firsts[shard] = size_;
    size_ += shards[shard].size();
    shards[shard].drop_table(meter);
  }
  if (size_ > UINT32_MAX) throw ResourceError("a tier has too many positions for one process");
  buckets_a_shard_ = size_ / keys_a_bucket / shard_count + 1;
  keys_at_ = (buckets_a_shard_ * shard_count + 1) * sizeof(std::uint32_t);
  positions_at_ = keys_at_ + size_ * keys_.bytes();
  marks_at_ = positions_at_ + size_ * positions_.bytes();
  byte_count_ = marks_at_ + size_ + Packer::padding;
  owned_ = meter.buffer(byte_count_);
  bytes_ = owned_.data();
  owned_.as<std::uint32_t>()[buckets_a_shard_ * shard_count] = size_;

  const std::uint64_t grain = size_ < least_parallel_keys ? shard_count : 1;
  parallel_ranges(shard_count, grain, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::size_t shard = begin; shard < end; ++shard) {
      KeySet& set = shards[shard];
      // The hashes, the order and the packed copy.
      const std::uint64_t scratch = set.size() * (12 + packer.bytes());
      meter.take(scratch);
      copy_shard(set, order_shard(set, shard, firsts[shard]), firsts[shard], keeps_layers);
      meter.give_back(scratch);
      set.drop_records(meter);
    }
  });
}

/// Fills the shard's part of the directory, and returns the numbers of its records in order.
std::vector<std::uint32_t> KeyTier::order_shard(const KeySet& set, std::size_t shard,
                                                std::uint32_t first) {
  const std::uint64_t first_bucket = shard * buckets_a_shard_;
  const auto starts = owned_.as<std::uint32_t>().subspan(first_bucket, buckets_a_shard_);
  const auto start_of = [&](std::uint64_t hash) -> std::uint32_t& {
    return starts[bucket_number(HashPlace(hash, ranks_).within) - first_bucket];
  };
  std::vector<std::uint64_t> hashes(set.size());
  starts[0] = first;
  for (std::uint32_t number = 0; number < set.size(); ++number) {
    hashes[number] = set.hash_at(number, keys_.words());
    ++start_of(hashes[number]);
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(set.size());
  for (std::uint32_t number = 0; number < set.size(); ++number) {
    order[--start_of(hashes[number]) - first] = number;
  }

  const auto precedes = [&](std::uint32_t a, std::uint32_t b) {
    if (hashes[a] != hashes[b]) return hashes[a] < hashes[b];
    return std::memcmp(set.record(a), set.record(b), set.packer().bytes()) < 0;
  };
  // Only the few keys of each bucket are still out of order, so insertion takes linear time.
  for (std::size_t next = 1; next < order.size(); ++next) {
    const std::uint32_t number = order[next];
    std::size_t place = next;
    for (; place > 0 && precedes(number, order[place - 1]); --place)
      order[place] = order[place - 1];
    order[place] = number;
  }
  return order;
}

// Packing overwrites the bytes after a record, which may be another thread's, so it goes through
// a copy.
void KeyTier::copy_shard(const KeySet& set, std::span<const std::uint32_t> order,
                         std::uint64_t first, bool keeps_layers) {
  constexpr std::size_t ahead = 8;
  std::vector<std::uint8_t> keys(order.size() * keys_.bytes() + Packer::padding);
  std::vector<std::uint8_t> positions(order.size() * positions_.bytes() + Packer::padding);
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + ahead < order.size()) prefetch_memory(set.record(order[i + ahead]));
    Packer::Words words;
    set.packer().unpack(set.record(order[i]), set.packer().words(), words.data());
    keys_.pack(words.data(), &keys[i * keys_.bytes()]);
    positions_.pack(&words[keys_.words()], &positions[i * positions_.bytes()]);
    const Mark mark = set.mark(order[i]);
    owned_.data()[marks_at_ + first + i] = keeps_layers || is_ending(mark) ? mark : 0;
  }
  std::copy(keys.begin(), keys.end() - Packer::padding,
            owned_.data() + keys_at_ + first * keys_.bytes());
  std::copy(positions.begin(), positions.end() - Packer::padding,
            owned_.data() + positions_at_ + first * positions_.bytes());
}

}  // namespace solve
