#include "solver/model/and_or_map.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "solver/bits.hpp"

namespace solve {
namespace {

constexpr std::uint64_t record_chunk_bytes = 1 << 16;
constexpr std::uint64_t record_offset_mask = low_bits<std::uint64_t>(40);
constexpr std::size_t record_number_bytes = sizeof(std::uint16_t);

std::uint64_t slots_for(std::uint64_t keys) { return std::bit_ceil(keys + keys / 3 + 1); }

}  // namespace

/// | its length, and whose turn | which words are not zero | for each: which bytes, and those |
struct AndOrMap::Key {
  static constexpr std::size_t most_bytes = 80;
  static constexpr std::uint8_t our_turn = 0x80;

  explicit Key(const AndOrNode& at) {
    std::size_t used = 2;
    for (std::size_t index = 0; index < at.state.words.size(); ++index) {
      std::uint64_t word = at.state.words[index];
      if (word == 0) continue;
      bytes[1] |= 1U << index;
      const std::size_t present = used++;
      unsigned mask = 0;
      for (unsigned byte = 1; word != 0; byte <<= 1, word >>= 8) {
        const bool is_kept = (word & 0xFF) != 0;
        bytes[used] = word & 0xFF;
        mask |= is_kept ? byte : 0;
        used += is_kept ? 1 : 0;
      }
      bytes[present] = mask;
    }
    bytes[0] = used | (at.our_turn ? our_turn : 0);
    hash = hashed();
  }
  explicit Key(const std::uint8_t* stored) {
    std::copy_n(stored, stored[0] & ~our_turn, bytes.begin());
    hash = hashed();
  }

  std::size_t length() const { return bytes[0] & ~our_turn; }
  std::uint64_t hashed() const {
    const auto words = std::bit_cast<std::array<std::uint64_t, most_bytes / 8>>(bytes);
    return hash_words(std::span(words).first((length() + 7) / 8));
  }
  std::uint64_t slot_for(std::uint64_t offset) const {
    return (hash & ~record_offset_mask) | (offset + 1);
  }

  std::array<std::uint8_t, most_bytes> bytes{};
  std::uint64_t hash = 0;
};

std::optional<int> AndOrMap::find(const AndOrNode& key) const {
  const std::uint64_t slot = slot_of(Key(key));
  if (slot == 0) return std::nullopt;
  std::uint16_t number = 0;
  std::memcpy(&number, record_at(slot), sizeof number);
  return number;
}

bool AndOrMap::set(const AndOrNode& key, int number) {
  if (slots_for(size_ + 1) > slots_.as<std::uint64_t>().size()) grow();
  const Key packed(key);
  std::uint64_t& slot = slot_of(packed);
  const bool is_new = slot == 0;
  if (is_new) {
    if (end_ + record_number_bytes + Key::most_bytes > chunks_.size() * record_chunk_bytes) {
      chunks_.emplace_back(record_chunk_bytes);
      end_ = (chunks_.size() - 1) * record_chunk_bytes;
    }
    slot = packed.slot_for(end_);
    std::copy_n(packed.bytes.begin(), packed.length(), record_at(slot) + record_number_bytes);
    end_ += record_number_bytes + packed.length();
    ++size_;
  }
  const auto stored = static_cast<std::uint16_t>(number);
  std::memcpy(record_at(slot), &stored, sizeof stored);
  return is_new;
}

std::uint64_t AndOrMap::bytes() const {
  constexpr std::uint64_t keys_ahead = 2048;
  return (chunks_.size() + 1) * record_chunk_bytes +
         slots_for(size_ + keys_ahead) * sizeof(std::uint64_t);
}

std::uint64_t& AndOrMap::slot_of(const Key& key) const {
  const std::span<std::uint64_t> slots = slots_.as<std::uint64_t>();
  for (std::uint64_t index = key.hash;; ++index) {
    std::uint64_t& slot = slots[index & (slots.size() - 1)];
    if (slot == 0) return slot;
    // A record starts with its key's length, and a chunk has room for a longest key after it.
    if ((slot ^ key.hash) <= record_offset_mask &&
        std::memcmp(record_at(slot) + record_number_bytes, key.bytes.data(), key.length()) == 0) {
      return slot;
    }
  }
}

std::uint8_t* AndOrMap::record_at(std::uint64_t slot) const {
  const std::uint64_t offset = (slot & record_offset_mask) - 1;
  return chunks_[offset / record_chunk_bytes].data() + offset % record_chunk_bytes;
}

// The new slots cost nothing until they are touched, and the old ones are dropped before that.
void AndOrMap::grow() {
  slots_ = Buffer(2 * slots_.size());
  for (std::uint64_t offset = 0; offset < end_;) {
    const std::uint64_t room = record_chunk_bytes - offset % record_chunk_bytes;
    if (room < record_number_bytes + Key::most_bytes) offset += room;
    const Key key(record_at(offset + 1) + record_number_bytes);
    slot_of(key) = key.slot_for(offset);
    offset += record_number_bytes + key.length();
  }
}

}  // namespace solve
