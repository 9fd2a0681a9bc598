#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "solver/game.hpp"

namespace solve {

/// Packs records of a few words, leaving out each word's high bytes that no record has used. A game
/// that keeps a small board in wide integers then pays only for the board.
class Packer {
 public:
  static constexpr std::size_t most_words = 2 * max_position_bytes / 8;
  /// Words are read and written whole, so an array of records needs this many bytes more.
  static constexpr std::size_t padding = 8;
  using Words = std::array<std::uint64_t, most_words>;

  Packer() = default;
  /// `used` has every bit that any record has.
  Packer(const std::uint64_t* used, std::size_t words) : words_(words) {
    for (std::size_t i = 0; i < words; ++i) {
      const std::size_t width = (std::bit_width(used[i]) + 7) / 8;
      masks_[i] = width == 0 ? 0 : UINT64_MAX >> (64 - 8 * width);
      offsets_[i] = static_cast<std::uint8_t>(bytes_);
      bytes_ += width;
    }
  }

  std::size_t bytes() const { return bytes_; }
  std::size_t words() const { return words_; }
  /// For `count` of the words, from `first` on.
  Packer part(std::size_t first, std::size_t count) const { return {&masks_[first], count}; }

  /// It overwrites up to `padding` bytes after the record.
  void pack(const std::uint64_t* words, std::uint8_t* packed) const {
    for (std::size_t i = 0, end = words_; i < end; ++i) {
      std::memcpy(packed + offsets_[i], &words[i], 8);
    }
  }
  std::uint64_t word(const std::uint8_t* packed, std::size_t i) const {
    std::uint64_t word = 0;
    std::memcpy(&word, packed + offsets_[i], 8);
    return word & masks_[i];
  }
  void unpack(const std::uint8_t* packed, std::size_t count, std::uint64_t* words) const {
    for (std::size_t i = 0; i < count; ++i) words[i] = word(packed, i);
  }
  /// Compares the first `count` words.
  bool matches(const std::uint8_t* packed, std::size_t count, const std::uint64_t* words) const {
    for (std::size_t i = 0; i < count; ++i) {
      if (word(packed, i) != words[i]) return false;
    }
    return true;
  }

 private:
  Words masks_{};
  std::array<std::uint8_t, most_words> offsets_{};
  std::size_t words_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace solve
