// Bit tricks that read the same on 32, 64 and 128 bits.
#pragma once

#include <bit>
#include <cstdint>

namespace solve {

__extension__ using Uint128 = unsigned __int128;

template <class Bits>
constexpr Bits bit(int index) {
  return Bits{1} << index;
}

/// The lowest `count` bits, for a count below the width of Bits.
template <class Bits>
constexpr Bits low_bits(int count) {
  return bit<Bits>(count) - 1;
}

template <class Bits>
constexpr int count_bits(Bits bits) {
  if constexpr (sizeof(Bits) > 8) {
    return count_bits(static_cast<std::uint64_t>(bits)) +
           count_bits(static_cast<std::uint64_t>(bits >> 64));
  } else {
    return std::popcount(bits);
  }
}

/// The index of the lowest set bit, which must exist.
template <class Bits>
constexpr int lowest_bit(Bits bits) {
  if constexpr (sizeof(Bits) > 8) {
    const auto low = static_cast<std::uint64_t>(bits);
    return low != 0 ? lowest_bit(low) : 64 + lowest_bit(static_cast<std::uint64_t>(bits >> 64));
  } else {
    return std::countr_zero(bits);
  }
}

/// The indices of the set bits, lowest first: `for (int cell : EachBit(board))`.
template <class Bits>
class EachBit {
 public:
  struct End {};

  constexpr explicit EachBit(Bits bits) : bits_(bits) {}
  constexpr EachBit begin() const { return *this; }
  constexpr End end() const { return {}; }
  constexpr int operator*() const { return lowest_bit(bits_); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr bool operator!=(End /*end*/) const { return bits_ != 0; }

 private:
  Bits bits_;
};

/// The subsets of a mask in rising order, from the empty one to the mask itself.
template <class Bits>
class EachSubset {
 public:
  struct End {};

  constexpr explicit EachSubset(Bits mask) : mask_(mask) {}
  constexpr EachSubset begin() const { return *this; }
  constexpr End end() const { return {}; }
  constexpr Bits operator*() const { return subset_; }
  constexpr void operator++() {
    subset_ = (subset_ - mask_) & mask_;
    more_ = subset_ != 0;
  }
  constexpr bool operator!=(End /*end*/) const { return more_; }

 private:
  Bits mask_;
  Bits subset_ = 0;
  bool more_ = true;
};

}  // namespace solve
