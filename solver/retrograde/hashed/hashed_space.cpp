#include "solver/retrograde/hashed/hashed_space.hpp"

#include <functional>

#include "solver/base/parallel.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/model/game_engines.hpp"

namespace solve {
namespace {

/// Unwraps the look-up of a successor. It can fail only if the game's keys are faulty.
template <class Item>
Item known(const std::optional<Item>& found) {
  if (!found) throw std::logic_error("equal keys have different successors; run selftest");
  return *found;
}

}  // namespace

HashedSpace::HashedSpace(const AnyGame& game, std::span<const State> roots, const Budget& budget,
                         const DiscoveryOptions& options)
    : game_(game),
      shape_(game.engines().record_shape()),
      rank_(options.exchange.rank()),
      ranks_(options.exchange.size()) {
  Discovered found = discover(game, roots, budget, options);
  tiers_ = std::move(found.stages);
  spill_ = std::move(found.spill);
  std::ranges::reverse(tiers_);
  release_freed_memory();
}

std::vector<TierId> HashedSpace::children(TierId tier) const {
  std::vector<TierId> children;
  for (const int stage : tiers_[tier].next_stages) children.push_back(*tier_of_stage(stage));
  return children;
}

std::uint64_t HashedSpace::own_bytes() const {
  std::uint64_t bytes = 0;
  for (const DiscoveredStage& tier : tiers_) {
    bytes += sizeof tier + (tier.spilled_at ? 0 : tier.keys.bytes().size());
  }
  return bytes;
}

Shares HashedSpace::shares(TierId tier, int ranks) const {
  return ranks == ranks_ ? tiers_[tier].shares : Shares(tier_size(tier), ranks, std::identity());
}

std::optional<Slot> HashedSpace::locate(const State& state) const {
  const std::optional<TierId> tier = tier_of_stage(game_.engines().stage(state));
  if (!tier) return std::nullopt;
  const State key = game_.engines().key(state);
  const KeyTier& keys = tiers_[*tier].keys;
  const auto number =
      keys.find(keys.bucket(hash_words({key.words.data(), key_words()})), key.words.data());
  return number ? std::optional(Slot{*tier, first_index(*tier) + *number}) : std::nullopt;
}

std::optional<State> HashedSpace::position_at(Slot slot) const {
  State state;
  tiers_[slot.tier].keys.read_position(slot.index - first_index(slot.tier), state.words.data());
  return state;
}

State HashedSpace::key_at(Slot slot) const {
  State key;
  tiers_[slot.tier].keys.read_key(slot.index - first_index(slot.tier), key.words.data());
  return key;
}

Counts HashedSpace::count(TierId tier, SlotRange slots, const std::uint8_t* cells) const {
  constexpr std::uint64_t grain = 1 << 11;
  const std::size_t words = shape_.input_words();
  const std::uint64_t first = slots.first - first_index(tier);
  std::vector<Counts> parts(slots.size() / grain + 1);
  parallel_ranges(slots.size(), grain, [&](std::uint64_t begin, std::uint64_t end) {
    std::vector<std::uint64_t> weights(end - begin);
    std::vector<std::uint64_t> positions(weights.size() * words);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      tiers_[tier].keys.read_position(first + begin + i, &positions[i * words]);
    }
    game_.engines().weigh(positions, weights);
    std::array<std::uint64_t, 3> by_value{};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const Outcome outcome = read_cell(cells, begin + i, CellFormat::wide);
      by_value[(outcome >= Outcome::draw() ? 1 : 0) + (outcome.is_win() ? 1 : 0)] += weights[i];
    }
    parts[begin / grain] = {.win = by_value[2], .loss = by_value[0], .draw = by_value[1]};
  });
  Counts counts;
  for (const Counts& part : parts) counts += part;
  return counts;
}

void HashedSpace::expand_to_keys(TierId tier, std::span<const std::uint64_t> indices,
                                 Expansion& out) const {
  const std::size_t words = shape_.input_words();
  const std::uint64_t first = first_index(tier);
  std::vector<std::uint64_t> positions(indices.size() * words);
  for (const std::uint64_t index : indices) tiers_[tier].keys.prefetch_position(index - first);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    tiers_[tier].keys.read_position(indices[i] - first, &positions[i * words]);
  }
  game_.engines().expand(positions, true, out);
}

TierId HashedSpace::tier_of(Reached move) const { return known(tier_of_stage(move.stage())); }

std::uint64_t HashedSpace::index_of(TierId tier, const std::uint64_t* key) const {
  const KeyTier& keys = tiers_[tier].keys;
  return first_index(tier) + known(keys.find(keys.bucket(hash_words({key, key_words()})), key));
}

void HashedSpace::expand(TierId tier, std::span<const std::uint64_t> indices,
                         SlotMoves& moves) const {
  if (ranks_ > 1) throw std::logic_error("a rank cannot look up the keys of other ranks");
  thread_local Expansion kept;
  Expansion& expansion = kept;
  expand_to_keys(tier, indices, expansion);
  moves.endings.swap(expansion.endings);
  moves.run_ends.swap(expansion.run_ends);
  const ReachedList& reached = expansion.moves;
  moves.arcs.resize(reached.size());
  std::vector<const std::uint32_t*> buckets(reached.size());
  TierId last = tier;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    if (tiers_[last].stage != reached[i].stage()) last = tier_of(reached[i]);
    moves.arcs[i] = {0, last, reached[i].turn()};
    buckets[i] = tiers_[last].keys.bucket(reached[i].hash());
    prefetch_memory(buckets[i]);
  }
  for (std::size_t i = 0; i < reached.size(); ++i) {
    tiers_[moves.arcs[i].tier].keys.prefetch_keys(buckets[i]);
  }
  for (std::size_t i = 0; i < reached.size(); ++i) {
    Arc& arc = moves.arcs[i];
    arc.index = known(tiers_[arc.tier].keys.find(buckets[i], reached[i].record()));
  }
}

std::uint64_t HashedSpace::spilled_bytes(TierId tier) const {
  return tiers_[tier].spilled_at ? tiers_[tier].keys.bytes().size() : 0;
}

void HashedSpace::release(TierId tier) const {
  if (tiers_[tier].spilled_at) spill_->release(tiers_[tier].keys.bytes());
}

std::optional<TierId> HashedSpace::tier_of_stage(int stage) const {
  const auto found =
      std::ranges::lower_bound(tiers_, stage, std::greater{}, &DiscoveredStage::stage);
  if (found == tiers_.end() || found->stage != stage) return std::nullopt;
  return static_cast<TierId>(found - tiers_.begin());
}

}  // namespace solve
