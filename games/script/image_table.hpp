#pragma once

#include <array>
#include <bit>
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
  /// library/graphs.lua allows no larger group.
  static constexpr std::size_t most_maps = 64;
  using Images = std::array<Position, most_maps>;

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
      std::fill(chunk_at_.begin() + from, chunk_at_.end(), chunks_.size());
      chunks_.push_back({static_cast<unsigned>(from), values - 1, parts_.size()});
      for (std::uint32_t value = 0; value < values; ++value) {
        for (const SlotMap& map : maps) parts_.push_back(part(map, first, end, value));
      }
    }
  }

  /// This table's one map, followed by each of the other's. Every map leaves empty slots empty, so
  /// the image of a part is a part of the image.
  ImageTable followed_by(const ImageTable& other) const {
    ImageTable both = *this;
    both.size_ = other.size();
    both.parts_.clear();
    for (Chunk& chunk : both.chunks_) chunk.first_part *= other.size();
    for (const Position& part : parts_) {
      for (std::size_t map = 0; map < other.size(); ++map) {
        both.parts_.push_back(other.image(part, map));
      }
    }
    return both;
  }

  std::size_t size() const { return size_; }

  Position image(const Position& position, std::size_t map) const {
    return some_images<1>(position, map)[0];
  }

  void all_images(const Position& position, Images& images) const {
    if (size_ == 8) {
      std::ranges::copy(some_images<8>(position, 0), images.begin());
      return;
    }
    for (std::size_t map = 0; map < size_; ++map) images[map] = image(position, map);
  }

  static Position lesser(const Position& a, const Position& b) {
    for (std::size_t word = 0; word + 1 < Words; ++word) {
      if (a[word] != b[word]) return a[word] < b[word] ? a : b;
    }
    return a.back() < b.back() ? a : b;
  }

  /// For maps that start with the identity.
  Position least(const Position& position) const {
    Position least = position;
    const auto take = [&](const auto& images) {
      for (const Position& image : images) least = lesser(least, image);
    };
    if (size_ == 8) {
      take(some_images<7>(position, 1));
    } else if (size_ == 4) {
      take(some_images<3>(position, 1));
    } else {
      for (std::size_t map = 1; map < size_; ++map) take(some_images<1>(position, map));
    }
    return least;
  }

  /// The images of `next`, from those of a position that differs from it in a few slots.
  void images_after(const Position& position, const Images& known, const Position& next,
                    Images& images) const {
    const std::size_t size = size_;
    const Position* source = known.data();
    for (std::size_t word = 0; word < Words; ++word) {
      for (std::uint64_t changed = position[word] ^ next[word]; changed != 0;) {
        const Chunk chunk = chunks_[chunk_at_[64 * word + std::countr_zero(changed)]];
        changed &= ~(std::uint64_t{chunk.mask} << chunk.from % 64);
        const Position* before = parts_of(position, chunk);
        const Position* after = parts_of(next, chunk);
        for (std::size_t map = 0; map < size; ++map) {
          Position image = source[map];
          toggle(image, before[map]);
          toggle(image, after[map]);
          images[map] = image;
        }
        source = images.data();
      }
    }
    if (source != images.data()) std::copy_n(source, size, images.data());
  }

 private:
  /// Wider chunks need fewer look-ups, and more memory.
  static constexpr int chunk_bits = Words <= 2 ? 8 : 4;

  struct Chunk {
    unsigned from;
    std::uint32_t mask;
    std::size_t first_part;
  };

  static void toggle(Position& position, const Position& part) {
    for (std::size_t word = 0; word < Words; ++word) position[word] ^= part[word];
  }

  const Position* parts_of(const Position& position, const Chunk& chunk) const {
    const std::size_t value =
        position[Words == 1 ? 0 : chunk.from / 64] >> chunk.from % 64 & chunk.mask;
    return &parts_[chunk.first_part + value * size_];
  }

  /// With a constant count, the images stay in registers.
  template <std::size_t Count>
  std::array<Position, Count> some_images(const Position& position, std::size_t first_map) const {
    std::array<Position, Count> images{};
    for (const Chunk& chunk : chunks_) {
      const Position* parts = parts_of(position, chunk) + first_map;
      for (std::size_t map = 0; map < Count; ++map) toggle(images[map], parts[map]);
    }
    return images;
  }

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
  /// The chunk that has each bit of a slot.
  std::array<std::uint16_t, 64 * Words> chunk_at_{};
  std::vector<Position> parts_;
};

}  // namespace solve::script
