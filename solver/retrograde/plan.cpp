#include "solver/retrograde/plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/retrograde/plain/plain_tier.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

void describe(const Space& space, TierId id, Method method, Team team, PlannedTier& tier) {
  tier.children = space.children(id);
  if (std::ranges::any_of(tier.children, [&](TierId child) { return child >= id; })) {
    throw std::logic_error("a tier's children must have lower numbers");
  }
  tier.slots = space.tier_size(id);
  tier.tuned = method == Method::fastest ? space.tuned_solver(id) : nullptr;
  tier.cell_width = cell_bytes(space.cell_format());
  tier.note_width = tier.tuned != nullptr ? tier.tuned->note_bytes(id) : 0;
  if (const HashedSpace* hashed = HashedSpace::of(space)) {
    tier.key_width = static_cast<int>((hashed->spilled_bytes(id) + tier.slots - 1) / tier.slots);
  }
  if (!team.known_share) {
    tier.scratch_bytes =
        tier.tuned != nullptr ? tier.tuned->scratch_bytes(id, 1) : plain_scratch_bytes(space, id);
  }
  if (team.ranks == 1) return;
  const Shares shares = space.shares(id, team.ranks);
  tier.largest_share = shares.largest();
  tier.can_spread = tier.tuned == nullptr || tier.tuned->spreads();
  const SlotRange known =
      team.known_share ? shares.of(*team.known_share) : SlotRange{0, tier.slots};
  tier.spread_scratch_bytes = tier.tuned != nullptr
                                  ? tier.tuned->scratch_bytes(id, team.ranks)
                                  : spread_scratch_bytes(space, id, known, team.ranks);
}

}  // namespace

Plan::Plan(const Space& space, std::span<const TierId> roots, Method chosen, const Budget& budget,
           Team ranks)
    : method(chosen), team(ranks), tiers(space.tier_count()) {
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
        describe(space, fresh[i], method, team, tiers[fresh[i]]);
    });
    for (const TierId id : std::exchange(fresh, {})) {
      for (const TierId child : tiers[id].children) {
        if (!std::exchange(tiers[child].wanted, true)) fresh.push_back(child);
      }
    }
  }

  fixed_bytes = space.own_bytes();
  if (team.shares_keys && !team.known_share) others_bytes = fixed_bytes - fixed_bytes / team.ranks;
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
    slots += tier.slots;
    cell_bytes += tier.cell_bytes();
    notes_bytes += tier.notes_bytes();
    fixed_bytes += 4 * sizeof(PlannedTier) + tier.children.capacity() * sizeof(TierId);
  }
  for (std::vector<TierId>& wave : waves) {
    std::ranges::stable_sort(wave, std::greater{}, [&](TierId id) { return tiers[id].slots; });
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
      dropped_after[tiers[id].last_use] += tiers[id].notes_bytes();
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
  for (TierId id = 0; id < tiers.size(); ++id) {
    const std::uint64_t whole = team.shares_keys ? UINT64_MAX : whole_bytes(id);
    most = std::max(most, tiers[id].can_spread ? std::min(whole, spread_bytes(id)) : whole);
  }
  return fixed_bytes - others_bytes + most;
}

std::uint64_t Plan::whole_bytes(TierId id) const {
  std::uint64_t bytes = tiers[id].data_bytes() + tiers[id].scratch_bytes;
  for (const TierId child : tiers[id].children) bytes += tiers[child].data_bytes();
  return bytes;
}

std::uint64_t Plan::spread_bytes(TierId id) const {
  std::uint64_t bytes = tiers[id].share_bytes() + tiers[id].spread_scratch_bytes;
  for (const TierId child : tiers[id].children) bytes += tiers[child].share_bytes();
  return bytes;
}

void Plan::require_memory(std::uint64_t bytes, const Budget& budget) const {
  solve::require_memory(static_cast<double>(bytes), static_cast<double>(slots), budget, team.ranks);
}

void require_memory(double bytes, double slots, const Budget& budget, int ranks) {
  if (bytes <= static_cast<double>(budget.memory)) return;
  throw ResourceError(fmt::format(
      "a full solve needs about {} of memory{} for {:.3g} stored positions, and {} is allowed; "
      "raise --memory, or choose smaller rules",
      memory_text(bytes), ranks > 1 ? fmt::format(" on each of {} ranks", ranks) : "", slots,
      memory_text(static_cast<double>(budget.memory))));
}

}  // namespace solve
