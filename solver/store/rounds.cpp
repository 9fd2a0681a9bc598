#include "solver/store/rounds.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace solve {
namespace {

/// Under this, the messages of a spread tier cost more than its work.
constexpr std::uint64_t least_spread_bytes = 1 << 20;
/// A rank keeps its finished tiers until the round ends, and loses them if the job dies.
constexpr std::uint64_t most_round_bytes = 256 << 20;

class Load {
 public:
  std::uint64_t work() const { return work_; }

  bool try_add(const Plan& plan, TierId id, Capacity capacity) {
    const PlannedTier& tier = plan.tiers[id];
    std::uint64_t held =
        held_ + tier.data_bytes() + (plan.team.ranks > 1 ? tier.data_bytes() / 2 : 0);
    for (const TierId child : tier.children) {
      if (!children_.contains(child)) held += plan.tiers[child].data_bytes();
    }
    ScratchNeed scratch = scratch_;
    scratch.add(tier.scratch_bytes);
    const bool too_much = held + scratch.bytes(capacity.threads) > capacity.bytes ||
                          (plan.team.ranks > 1 && work_ + tier.cell_bytes() > most_round_bytes);
    if (too_much && work_ > 0) return false;
    children_.insert(tier.children.begin(), tier.children.end());
    held_ = held;
    scratch_ = scratch;
    work_ += tier.cell_bytes();
    return true;
  }

 private:
  boost::unordered_flat_set<TierId> children_;
  std::uint64_t held_ = 0;
  std::uint64_t work_ = 0;
  ScratchNeed scratch_;
};

bool should_spread(const Plan& plan, TierId id, std::uint64_t wave_bytes, Capacity capacity) {
  if (!plan.tiers[id].can_spread) return false;
  if (plan.team.keys_of || plan.whole_bytes(id) > capacity.bytes) return true;
  // A tier well above one rank's fair share of the wave would leave the others idle.
  return plan.whole_bytes(id) >= least_spread_bytes && plan.spread_bytes(id) <= capacity.bytes &&
         4 * plan.tiers[id].cell_bytes() * plan.team.ranks > 5 * wave_bytes;
}

}  // namespace

std::vector<Round> rounds_for(const Plan& plan, std::span<const TierId> tiers, Capacity capacity) {
  std::uint64_t wave_bytes = 0;
  for (const TierId id : tiers) wave_bytes += plan.tiers[id].cell_bytes();
  std::vector<Round> rounds;
  std::vector<Load> loads;
  for (const TierId id : tiers) {
    const PlannedTier& tier = plan.tiers[id];
    if (should_spread(plan, id, wave_bytes, capacity)) {
      rounds.push_back({std::vector<std::vector<TierId>>(plan.team.ranks, {id}), true});
      wave_bytes -= tier.cell_bytes();
      loads.clear();
      continue;
    }
    auto lightest = std::ranges::min_element(loads, {}, &Load::work);
    if (loads.empty() || !lightest->try_add(plan, id, capacity)) {
      rounds.push_back({std::vector<std::vector<TierId>>(plan.team.ranks)});
      loads.assign(plan.team.ranks, {});
      lightest = loads.begin();
      lightest->try_add(plan, id, capacity);
    }
    rounds.back().tiers[lightest - loads.begin()].push_back(id);
  }
  return rounds;
}

}  // namespace solve
