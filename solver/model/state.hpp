// Positions and moves with their game's type erased.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>

#include "solver/base/hash.hpp"
#include "solver/game.hpp"

namespace solve {

template <std::size_t Bytes>
struct Erased {
  std::array<std::uint64_t, Bytes / 8> words{};

  template <Packed T>
  static Erased of(const T& value) {
    static_assert(sizeof(T) <= Bytes);
    Erased erased;
    std::memcpy(erased.words.data(), &value, sizeof(T));
    return erased;
  }

  template <Packed T>
  T as() const {
    T value;
    std::memcpy(static_cast<void*>(&value), words.data(), sizeof(T));
    return value;
  }

  friend bool operator==(const Erased&, const Erased&) = default;
  friend auto operator<=>(const Erased&, const Erased&) = default;
};

using State = Erased<max_position_bytes>;
using AnyMove = Erased<max_move_bytes>;

struct Successor {
  AnyMove move;
  State next;
  Turn turn = Turn::passes;
};

}  // namespace solve
