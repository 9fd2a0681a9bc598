// Chooses among compiled forms of a hot loop at run time, so that one binary runs anywhere.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

namespace solve {

/// `avx2` includes BMI2 and POPCNT.
enum class CpuPath { plain, avx2 };

/// The paths that this processor can run, plain first.
std::vector<CpuPath> available_cpu_paths();

/// The best available path, unless the variable SOLVE_CPU or use_cpu_path names a lesser one.
CpuPath cpu_path();
void use_cpu_path(CpuPath path);

template <CpuPath Path>
using CpuTag = std::integral_constant<CpuPath, Path>;

/// Packs the bits of `bits` that `mask` selects, as the PEXT instruction does.
template <CpuPath Path = CpuPath::plain>
std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
  std::uint64_t packed = 0;
#if defined(__x86_64__)
  // Assembly, because the intrinsic may only be named in a function compiled for BMI2.
  if constexpr (Path != CpuPath::plain) {
    asm("pextq %2, %1, %0" : "=r"(packed) : "r"(bits), "rm"(mask));
    return packed;
  }
#endif
  for (std::uint64_t place = 1; mask != 0; mask &= mask - 1, place <<= 1) {
    if ((bits & mask & -mask) != 0) packed |= place;
  }
  return packed;
}

/// The inverse of extract_bits, as the PDEP instruction does.
template <CpuPath Path = CpuPath::plain>
std::uint64_t deposit_bits(std::uint64_t packed, std::uint64_t mask) {
  std::uint64_t bits = 0;
#if defined(__x86_64__)
  if constexpr (Path != CpuPath::plain) {
    asm("pdepq %2, %1, %0" : "=r"(bits) : "r"(packed), "rm"(mask));
    return bits;
  }
#endif
  for (; mask != 0; mask &= mask - 1, packed >>= 1) {
    if ((packed & 1) != 0) bits |= mask & -mask;
  }
  return bits;
}

#if defined(__x86_64__)
namespace detail {

template <class Work>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] auto run_with_avx2(Work& work) {
  return work(CpuTag<CpuPath::avx2>{});
}

}  // namespace detail
#endif

/// Calls `work(CpuTag<path>)`, with all that it inlines compiled for the best path.
template <class Work>
auto on_best_cpu_path(Work&& work) {
#if defined(__x86_64__)
  if (cpu_path() == CpuPath::avx2) return detail::run_with_avx2(work);
#endif
  return work(CpuTag<CpuPath::plain>{});
}

}  // namespace solve
