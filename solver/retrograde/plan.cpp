#include "solver/retrograde/plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "solver/parallel.hpp"
#include "solver/retrograde/plain_tier.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

void describe(const Space& space, TierId id, Method method, PlannedTier& tier) {
  tier.children = space.children(id);
  if (std::ranges::any_of(tier.children, [&](TierId child) { return child >= id; })) {
    throw std::logic_error("a tier's children must have lower numbers");
  }
  tier.cell_bytes = space.tier_size(id) * cell_bytes(space.cell_format());
  tier.own_solver = method == Method::fastest && space.solves(id);
  tier.notes_bytes = tier.own_solver ? space.notes_bytes(id) : 0;
  tier.scratch_bytes = tier.own_solver ? space.scratch_bytes(id) : plain_scratch_bytes(space, id);
}

}  // namespace

Plan::Plan(const Space& space, std::span<const TierId> roots, Method chosen, const Budget& budget)
    : method(chosen), tiers(space.tier_count()) {
  std::vector<TierId> fresh(roots.begin(), roots.end());
  if (roots.empty()) {
    fresh.resize(tiers.size());
    std::iota(fresh.begin(), fresh.end(), 0);
  }
  for (const TierId id : fresh) tiers[id].wanted = true;
  while (!fresh.empty()) {
    parallel_ranges(fresh.size(), 16, [&](std::uint64_t begin, std::uint64_t end) {
      budget.check();
      for (std::uint64_t i = begin; i < end; ++i)
        describe(space, fresh[i], method, tiers[fresh[i]]);
    });
    for (const TierId id : std::exchange(fresh, {})) {
      for (const TierId child : tiers[id].children) {
        if (!std::exchange(tiers[child].wanted, true)) fresh.push_back(child);
      }
    }
  }

  fixed_bytes = space.own_bytes();
  for (TierId id = 0; id < tiers.size(); ++id) {
    PlannedTier& tier = tiers[id];
    covers_every_tier = covers_every_tier && tier.wanted;
    if (!tier.wanted) continue;
    for (const TierId child : tier.children) tier.wave = std::max(tier.wave, tiers[child].wave + 1);
    tier.last_use = tier.wave;
    for (const TierId child : tier.children) {
      tiers[child].last_use = std::max(tiers[child].last_use, tier.wave);
    }
    if (tier.wave == std::ssize(waves)) waves.emplace_back();
    waves[tier.wave].push_back(id);
    cell_bytes += tier.cell_bytes;
    notes_bytes += tier.notes_bytes;
    fixed_bytes += 4 * sizeof(PlannedTier) + tier.children.capacity() * sizeof(TierId);
  }
  slots = cell_bytes / solve::cell_bytes(space.cell_format());
  for (std::vector<TierId>& wave : waves) {
    std::ranges::stable_sort(wave, std::greater{}, [&](TierId id) { return tiers[id].cell_bytes; });
  }
}

std::uint64_t Plan::resident_bytes(int threads) const {
  std::vector<std::uint64_t> dropped_after(waves.size());
  std::uint64_t held = fixed_bytes;
  std::uint64_t peak = 0;
  for (std::size_t wave = 0; wave < waves.size(); ++wave) {
    std::vector<std::uint64_t> scratch;
    for (const TierId id : waves[wave]) {
      held += tiers[id].data_bytes();
      dropped_after[tiers[id].last_use] += tiers[id].notes_bytes;
      scratch.push_back(tiers[id].scratch_bytes);
    }
    std::ranges::sort(scratch, std::greater{});
    scratch.resize(threads);
    peak = std::max(peak, std::accumulate(scratch.begin(), scratch.end(), held));
    held -= dropped_after[wave];
  }
  return peak;
}

std::uint64_t Plan::spilling_bytes() const {
  std::uint64_t most = 0;
  for (const PlannedTier& tier : tiers) {
    std::uint64_t bytes = tier.data_bytes() + tier.saving_scratch_bytes();
    for (const TierId child : tier.children) bytes += tiers[child].data_bytes();
    most = std::max(most, bytes);
  }
  return fixed_bytes + most;
}

void require_memory(double bytes, double slots, const Budget& budget) {
  if (bytes <= static_cast<double>(budget.memory)) return;
  throw ResourceError(fmt::format(
      "a full solve needs about {} of memory for {:.3g} stored positions, and {} is allowed; raise "
      "--memory, or choose smaller rules",
      in_bytes(bytes), slots, in_bytes(static_cast<double>(budget.memory))));
}

}  // namespace solve
