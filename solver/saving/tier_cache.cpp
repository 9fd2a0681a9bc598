#include "solver/saving/tier_cache.hpp"

#include <utility>

#include "solver/retrograde/hashed/hashed_space.hpp"

namespace solve {

TierCache::TierCache(const SaveContext& context, Capacity capacity, int rank)
    : context_(context),
      plan_(context.plan),
      capacity_(capacity),
      rank_(rank),
      children_(plan_.tiers.size()),
      needed_in_(plan_.tiers.size()) {}

std::vector<PieceId> TierCache::prepare(const Round& round) {
  ++round_;
  spread_ = round.spread;
  std::vector<TierId> children;
  ScratchNeed scratch;
  std::uint64_t arriving = 0;
  bool is_tight = false;
  for (const TierId id : round.tiers[rank_]) {
    const PlannedTier& tier = plan_.tiers[id];
    arriving += bytes_of(id, slots_needed(id));
    scratch.add(spread_ ? tier.spread_scratch_bytes : tier.scratch_bytes);
    is_tight = spread_ && plan_.spread_bytes(id) + plan_.whole_bytes(id) > capacity_.bytes;
    for (const TierId child : tier.children) {
      if (std::exchange(needed_in_[child], round_) != round_) children.push_back(child);
    }
  }
  const std::vector<TierId> missing = lacking(children, is_tight);
  for (const TierId id : missing) arriving += bytes_of(id, slots_needed(id));
  make_room(arriving + scratch.bytes(capacity_.threads));

  std::vector<PieceId> pieces;
  for (const TierId id : missing) {
    const SlotRange numbers = add(id).pieces_touched();
    for (std::uint32_t number = numbers.first; number < numbers.end; ++number) {
      pieces.push_back({id, number});
    }
  }
  for (const TierId id : children) children_[id] = held_.at(id).view(slots_needed(id));
  return pieces;
}

HeldTier& TierCache::add(TierId id) {
  HeldTier tier(context_, id, slots_needed(id));
  const std::scoped_lock lock(adding_);
  held_bytes_ += bytes_of(id, tier.slots());
  return held_.try_emplace(id, std::move(tier)).first->second;
}

template <class Predicate>
void TierCache::drop_if(Predicate unwanted) {
  for (auto next = held_.begin(); next != held_.end();) {
    const auto tier = next++;
    if (unwanted(tier->first)) drop(tier);
  }
}

void TierCache::end_wave(int wave) {
  drop_if([&](TierId id) { return plan_.tiers[id].last_use <= wave; });
}

SlotRange TierCache::slots_needed(TierId id) const {
  return spread_ ? context_.space.shares(id, plan_.team.ranks).of(rank_)
                 : SlotRange{0, plan_.tiers[id].slots};
}

std::uint64_t TierCache::bytes_of(TierId id, SlotRange slots) const {
  return plan_.tiers[id].bytes_for(slots.size());
}

// A whole tier serves for a share of it, unless there is room only for the share.
std::vector<TierId> TierCache::lacking(const std::vector<TierId>& children, bool is_tight) {
  std::vector<TierId> missing;
  for (const TierId id : children) {
    if (const auto found = held_.find(id); found != held_.end()) {
      const SlotRange held = found->second.slots();
      if (held.covers(slots_needed(id)) && (!is_tight || slots_needed(id).covers(held))) continue;
      drop(found);
    }
    missing.push_back(id);
  }
  return missing;
}

void TierCache::make_room(std::uint64_t arriving) {
  const auto is_full = [&] { return held_bytes_ + arriving > capacity_.bytes; };
  if (is_full()) drop_if([&](TierId id) { return needed_in_[id] != round_ && is_full(); });
  // Pages that the heap keeps are quicker to use again, so long as there is room for them.
  if (dropped_bytes_ > capacity_.bytes / 64 &&
      held_bytes_ + arriving + dropped_bytes_ > capacity_.bytes) {
    release_freed_memory();
    dropped_bytes_ = 0;
  }
}

void TierCache::drop(Held::iterator tier) {
  const std::uint64_t bytes = bytes_of(tier->first, tier->second.slots());
  held_bytes_ -= bytes;
  dropped_bytes_ += bytes;
  children_[tier->first] = {};
  if (const HashedSpace* hashed = HashedSpace::of(context_.space)) hashed->release(tier->first);
  held_.erase(tier);
}

}  // namespace solve
