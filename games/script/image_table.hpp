#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/script/description.hpp"

namespace solve::script {

/// Applies slot maps by look-up. A position is cut into chunks of a few slots, and each value of a
/// chunk has its part of every image ready.
template <std::size_t Words>
class ImageTable {
 public:
  using Position = std::array<std::uint64_t, Words>;

  explicit ImageTable(const std::vector<SlotMap>& maps) : size_(maps.size()) {
    if (maps.empty()) return;
    const SlotMap& slots = maps.front();
    for (std::size_t first = 0, end = 0; first < slots.size(); first = end) {
      const int from = slots[first].from;
      const auto width_to = [&](std::size_t last) {
        return slots[last].from + slots[last].width - from;
      };
      const auto fits = [&](std::size_t slot) {
        return width_to(slot) <= chunk_bits && slots[slot].from / 64 == from / 64;
      };
      for (end = first + 1; end < slots.size() && fits(end);) ++end;
      const std::uint32_t values = 1U << width_to(end - 1);
      chunks_.push_back({from, values - 1, parts_.size()});
      for (std::uint32_t value = 0; value < values; ++value) {
        for (const SlotMap& map : maps) parts_.push_back(part(map, first, end, value));
      }
    }
  }

  std::size_t size() const { return size_; }

  Position image(const Position& position, std::size_t map) const {
    Position image{};
    for (const Chunk& chunk : chunks_) {
      const std::size_t value =
          position[Words == 1 ? 0 : chunk.from / 64] >> chunk.from % 64 & chunk.mask;
      const Position& part = parts_[chunk.first_part + value * size_ + map];
      for (std::size_t word = 0; word < Words; ++word) image[word] |= part[word];
    }
    return image;
  }

 private:
  /// Wider chunks need fewer look-ups, and more memory.
  static constexpr int chunk_bits = Words <= 2 ? 8 : 4;

  struct Chunk {
    int from;
    std::uint32_t mask;
    std::size_t first_part;
  };

  static Position part(const SlotMap& map, std::size_t first, std::size_t end,
                       std::uint32_t value) {
    Position part{};
    for (std::size_t index = first; index < end; ++index) {
      const SlotImage& slot = map[index];
      const std::size_t code = value >> (slot.from - map[first].from) & ((1U << slot.width) - 1);
      if (code >= slot.codes.size()) continue;
      part[slot.to / 64] |= static_cast<std::uint64_t>(slot.codes[code]) << slot.to % 64;
    }
    return part;
  }

  std::size_t size_;
  std::vector<Chunk> chunks_;
  std::vector<Position> parts_;
};

}  // namespace solve::script
