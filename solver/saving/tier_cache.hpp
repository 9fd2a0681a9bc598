#pragma once

#include <map>
#include <mutex>

#include "solver/saving/held_tier.hpp"
#include "solver/saving/rounds.hpp"

namespace solve {

/// The tiers and shares that one rank has in memory: what a round needs, and as much as fits of
/// what later ones will read.
class TierCache {
 public:
  TierCache(const SaveContext& context, Capacity capacity, int rank);

  /// Makes room for the round's tiers and their children. Returns the pieces that must be
  /// fetched for the children that were not in memory.
  std::vector<PieceId> prepare(const Round& round);
  void fill(const Piece& piece) const { held_.at(piece.id.tier).unpack(piece); }
  /// By tier: the round's children.
  std::span<const TierData> children() const { return children_; }

  /// An empty place for one of the round's tiers. Threads may call it side by side.
  HeldTier& add(TierId id);
  /// Drops the tiers that no later wave reads.
  void end_wave(int wave);

 private:
  using Held = std::map<TierId, HeldTier>;

  /// The slots that this round needs: all of the tier's, or this rank's share.
  SlotRange slots_needed(TierId id) const;
  std::uint64_t bytes_of(TierId id, SlotRange slots) const;
  /// Drops the children that are held in a form that will not do, and returns all that are lacking.
  std::vector<TierId> lacking(const std::vector<TierId>& children, bool is_tight);
  void make_room(std::uint64_t arriving);
  void drop(Held::iterator tier);
  template <class Predicate>
  void drop_if(Predicate unwanted);

  const SaveContext& context_;
  const Plan& plan_;
  Capacity capacity_;
  int rank_;
  bool spread_ = false;
  std::mutex adding_;
  Held held_;
  std::uint64_t held_bytes_ = 0;
  /// The bytes dropped since the heap was last trimmed.
  std::uint64_t dropped_bytes_ = 0;
  std::vector<TierData> children_;
  /// By tier: the last round that read it.
  std::vector<std::uint64_t> needed_in_;
  std::uint64_t round_ = 0;
};

}  // namespace solve
