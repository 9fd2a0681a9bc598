#pragma once

#include <bit>

#include "solver/bits.hpp"
#include "solver/retrograde/discovery.hpp"
#include "solver/retrograde/game_space.hpp"

namespace solve {

/// The positions that play reaches from some roots, a tier for each stage, the last stage first.
/// It needs only the required hooks.
template <Game G>
class HashedSpace final : public GameSpace<G, HashedSpace<G>> {
  using Position = PositionOf<G>;

 public:
  HashedSpace(const G& game, std::span<const State> roots, const Budget& budget)
      : GameSpace<G, HashedSpace>(game) {
    std::vector<DiscoveredStage<G>> stages = Discovery<G>(game, budget).run(roots);
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
      tiers_.emplace_back(std::move(*stage));
    }
  }

  std::optional<Slot> find(const Position& position) const {
    const std::optional<TierId> tier = tier_of(stage_of(this->game(), position));
    if (!tier) return std::nullopt;
    const KeyOf<G> key = key_of(this->game(), position);
    const Tier& own = tiers_[*tier];
    const std::uint64_t bucket = hash_of(key) >> own.shift;
    for (std::uint64_t i = own.directory[bucket]; i < own.directory[bucket + 1]; ++i) {
      if (same_bytes(own.entries[i].key, key)) return Slot{*tier, i};
    }
    return std::nullopt;
  }

  std::optional<Position> stored(Slot slot) const {
    return tiers_[slot.tier].entries[slot.index].position;
  }

  Storage storage() const override { return Storage::hashed; }
  Scope scope() const override { return Scope::reachable; }
  CellFormat cell_format() const override { return CellFormat::wide; }
  int encoding_version() const override { return position_version<G>(); }
  TierId tier_count() const override { return static_cast<TierId>(tiers_.size()); }
  std::uint64_t tier_size(TierId tier) const override { return tiers_[tier].entries.size(); }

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

  Counts count(TierId tier, const std::uint8_t* cells) const override {
    Counts counts;
    for (std::uint64_t i = 0; i < tier_size(tier); ++i) {
      counts.add(read_cell(cells, i, cell_format()).value(), weight(*stored({tier, i})));
    }
    return counts;
  }

  bool solves(TierId /*tier*/) const override { return false; }
  std::uint64_t notes_bytes(TierId /*tier*/) const override { return 0; }
  std::uint64_t scratch_bytes(TierId /*tier*/) const override { return 0; }
  bool shares(TierId /*tier*/) const override { return false; }
  void solve_tier(const TierWork& /*work*/) const override {}

 private:
  struct Tier : DiscoveredStage<G> {
    explicit Tier(DiscoveredStage<G> discovered)
        : DiscoveredStage<G>(std::move(discovered)),
          shift(std::countl_zero(std::uint64_t{this->entries.size() / 2 | 1})),
          directory(bit<std::size_t>(64 - shift) + 1) {
      for (const auto& entry : this->entries) ++directory[(hash_of(entry.key) >> shift) + 1];
      for (std::size_t i = 1; i < directory.size(); ++i) directory[i] += directory[i - 1];
    }

    /// The entries whose hash has these top bits start at directory[hash >> shift].
    int shift;
    std::vector<std::uint32_t> directory;
  };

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

  std::vector<Tier> tiers_;
};

}  // namespace solve
