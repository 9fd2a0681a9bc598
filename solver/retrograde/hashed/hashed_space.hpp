#pragma once

#include <bit>
#include <functional>

#include "solver/bits.hpp"
#include "solver/retrograde/game_space.hpp"
#include "solver/retrograde/hashed/discovery.hpp"

namespace solve {

/// The positions that play reaches from some roots, a tier for each stage, the last stage first.
/// It needs only the required hooks. In a cluster, each rank finds and knows only its own shares.
template <Playable G>
class HashedSpace final : public GameSpace<G, HashedSpace<G>> {
  using Position = PositionOf<G>;

 public:
  HashedSpace(const G& game, std::span<const State> roots, const Budget& budget, Cluster& cluster)
      : GameSpace<G, HashedSpace>(game), rank_(cluster.rank()), ranks_(cluster.size()) {
    std::vector<DiscoveredStage<G>> stages = Discovery<G>(game, budget, cluster).run(roots);
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
      tiers_.emplace_back(std::move(*stage), rank_, ranks_);
    }
  }

  std::optional<Slot> find(const Position& position) const {
    const std::optional<TierId> tier = tier_of(stage_of(this->game(), position));
    return tier ? find(*tier, key_of(this->game(), position)) : std::nullopt;
  }

  std::optional<Position> stored(Slot slot) const {
    const Tier& tier = tiers_[slot.tier];
    return tier.entries[slot.index - tier.first].position;
  }

  std::optional<Outcome> expand_to_names(Slot slot, std::vector<NamedSlot>& next) const override {
    return this->expand_with(slot, next, [&](const Position& position) {
      return NamedSlot{this->known(tier_of(stage_of(this->game(), position))),
                       State::of(key_of(this->game(), position))};
    });
  }
  std::uint64_t index_of(const NamedSlot& slot) const override {
    return this->known(find(slot.tier, slot.name.as<KeyOf<G>>())).index;
  }
  std::size_t name_words() const override { return (sizeof(KeyOf<G>) + 7) / 8; }

  Storage storage() const override { return Storage::hashed; }
  Scope scope() const override { return Scope::reachable; }
  CellFormat cell_format() const override { return CellFormat::wide; }
  int encoding_version() const override { return position_version<G>(); }
  TierId tier_count() const override { return static_cast<TierId>(tiers_.size()); }
  std::uint64_t tier_size(TierId tier) const override { return tiers_[tier].shares.slots(); }
  int stage(TierId tier) const override { return tiers_[tier].stage; }
  /// For other ranks than those who found the keys, it is only a forecast.
  Shares shares(TierId tier, int ranks) const override {
    return ranks == ranks_ ? tiers_[tier].shares : Shares(tier_size(tier), ranks, std::identity());
  }

  std::vector<TierId> children(TierId tier) const override {
    std::vector<TierId> children;
    for (const int stage : tiers_[tier].next_stages) children.push_back(*tier_of(stage));
    return children;
  }

  std::uint64_t own_bytes() const override {
    std::uint64_t bytes = 0;
    for (const Tier& tier : tiers_) {
      bytes += tier.entries.size() * sizeof(tier.entries[0]) + tier.directory.size() * 4;
    }
    return bytes;
  }

  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const override {
    Counts counts;
    for (std::uint64_t i = 0; i < slots.size(); ++i) {
      counts.add(read_cell(cells, i, cell_format()).value(),
                 weight(*stored({tier, slots.first + i})));
    }
    return counts;
  }

  bool solves(TierId /*tier*/) const override { return false; }
  int note_bytes(TierId /*tier*/) const override { return 0; }
  bool spreads(TierId /*tier*/) const override { return false; }
  std::uint64_t scratch_bytes(TierId /*tier*/, int /*ranks*/) const override { return 0; }
  void solve_tier(const TierWork& /*work*/) const override {}

 private:
  struct Tier : DiscoveredStage<G> {
    Tier(DiscoveredStage<G> discovered, int rank, int ranks)
        : DiscoveredStage<G>(std::move(discovered)),
          first(this->shares.of(rank).first),
          shift(std::countl_zero(std::uint64_t{this->entries.size() / 2 | 1})),
          directory(bit<std::size_t>(64 - shift) + 1) {
      for (const auto& entry : this->entries) {
        ++directory[bucket_of(entry.key, ranks) + 1];
      }
      for (std::size_t i = 1; i < directory.size(); ++i) directory[i] += directory[i - 1];
    }

    std::uint64_t bucket_of(const KeyOf<G>& key, int ranks) const {
      return HashPlace(hash_of(key), ranks).within >> shift;
    }

    /// The index of the first entry.
    std::uint64_t first;
    int shift;
    /// Where each bucket's entries start.
    std::vector<std::uint32_t> directory;
  };

  std::optional<Slot> find(TierId tier, const KeyOf<G>& key) const {
    const Tier& own = tiers_[tier];
    const std::uint64_t bucket = own.bucket_of(key, ranks_);
    for (std::uint64_t i = own.directory[bucket]; i < own.directory[bucket + 1]; ++i) {
      if (same_bytes(own.entries[i].key, key)) return Slot{tier, own.first + i};
    }
    return std::nullopt;
  }

  std::optional<TierId> tier_of(int stage) const {
    const auto found = std::partition_point(tiers_.begin(), tiers_.end(),
                                            [&](const Tier& tier) { return tier.stage > stage; });
    if (found == tiers_.end() || found->stage != stage) return std::nullopt;
    return static_cast<TierId>(found - tiers_.begin());
  }

  std::uint64_t weight(const Position& position) const {
    if constexpr (HasKeyWeight<G>) return this->game().key_weight(position);
    return class_size(this->game(), position);
  }

  int rank_;
  int ranks_;
  std::vector<Tier> tiers_;
};

}  // namespace solve
