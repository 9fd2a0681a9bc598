// PlaneMap's fast path, on Highway. Only its headers are used, and cpu.hpp chooses the path:
// loading Highway's library would add some 4 ms to every start of the program.
#include "solver/retrograde/lanes/plane.hpp"

// Highway reads this file again for each instruction set.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_TARGET_INCLUDE "solver/retrograde/lanes/shuffle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2
HWY_BEFORE_NAMESPACE();
namespace solve::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline void pull(const PlaneMap::Tables& tables, std::span<const Wire> wires, const Plane* targets,
                 Plane* sums) {
  const hn::FixedTag<std::uint8_t, sizeof(Plane)> bytes;
  const auto rows = hn::Load(bytes, tables.rows.data());
  const auto stay_low = hn::Load(bytes, tables.staying[0].data());
  const auto stay_high = hn::Load(bytes, tables.staying[1].data());
  const auto cross_low = hn::Load(bytes, tables.crossing[0].data());
  const auto cross_high = hn::Load(bytes, tables.crossing[1].data());
  const auto nibble = hn::Set(bytes, 15);
  for (const Wire wire : wires) {
    const auto in = hn::TableLookupBytes(
        hn::Load(bytes, reinterpret_cast<const std::uint8_t*>(targets + wire.to)), rows);
    const auto low = in & nibble;
    const auto high = hn::ShiftRight<4>(in);
    const auto stay = hn::TableLookupBytes(stay_low, low) | hn::TableLookupBytes(stay_high, high);
    const auto cross =
        hn::TableLookupBytes(cross_low, low) | hn::TableLookupBytes(cross_high, high);
    auto* const sum = reinterpret_cast<std::uint8_t*>(sums + wire.from);
    hn::Store(hn::Load(bytes, sum) | stay | hn::ConcatLowerUpper(bytes, cross, cross), bytes, sum);
  }
}

}  // namespace solve::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace solve::lanes {

void PlaneMap::pull_by_shuffles(std::span<const Wire> wires, const Plane* targets,
                                Plane* sums) const {
#if HWY_TARGETS & HWY_AVX2
  N_AVX2::pull(tables_, wires, targets, sums);
#else
  pull_by_bytes(wires, targets, sums);
#endif
}

}  // namespace solve::lanes
#endif
