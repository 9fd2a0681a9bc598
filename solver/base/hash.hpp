#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "solver/game.hpp"

namespace solve {

/// A well-mixed hash. Table files depend on it: it must never change.
constexpr std::uint64_t hash_words(std::span<const std::uint64_t> words) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  hash *= 0xD6E8FEB86659FD93U;
  return hash ^ (hash >> 32);
}

/// The hash of the value's bytes, padded with zeros to whole words.
template <Packed T>
std::uint64_t hash_of(const T& value) {
  std::array<std::uint64_t, (sizeof(T) + 7) / 8> words{};
  std::memcpy(words.data(), &value, sizeof(T));
  return hash_words(words);
}

/// The hash and equality that containers of Packed values use.
struct ByBytes {
  using is_avalanching = void;

  template <Packed T>
  std::size_t operator()(const T& value) const {
    return hash_of(value);
  }
  template <Packed T>
  bool operator()(const T& a, const T& b) const {
    return same_bytes(a, b);
  }
};

}  // namespace solve
