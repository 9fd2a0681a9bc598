#include "solver/saving/rounds.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace solve {
namespace {

/// Under this, the messages of a spread tier cost more than its work.
constexpr std::uint64_t least_spread_bytes = 1 << 20;
/// A rank keeps its finished tiers until the round ends, and loses them if the run dies.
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

bool must_spread(const Plan& plan, TierId id, Capacity capacity) {
  return plan.tiers[id].can_spread &&
         (plan.team.shares_keys || plan.whole_bytes(id) > capacity.bytes);
}

/// The slots of the busiest rank, if each tier in turn goes to the idlest.
std::uint64_t longest_load(const Plan& plan, std::span<const TierId> tiers) {
  std::vector<std::uint64_t> loads(plan.team.ranks);
  for (const TierId id : tiers) *std::ranges::min_element(loads) += plan.tiers[id].slots;
  return std::ranges::max(loads);
}

/// How many of the largest tiers to spread, so that the wave ends soonest.
std::size_t worth_spreading(const Plan& plan, std::span<const TierId> tiers, Capacity capacity) {
  const std::size_t ranks = plan.team.ranks;
  std::size_t best = 0;
  std::uint64_t soonest = longest_load(plan, tiers);
  std::uint64_t spread = 0;
  for (std::size_t count = 1; count <= std::min(tiers.size(), 2 * ranks); ++count) {
    const TierId id = tiers[count - 1];
    if (!plan.tiers[id].can_spread || plan.whole_bytes(id) < least_spread_bytes ||
        plan.spread_bytes(id) > capacity.bytes) {
      break;
    }
    // Spreading adds about a quarter to a tier's work.
    spread += plan.tiers[id].slots * 5 / 4 / ranks;
    const std::uint64_t end = spread + longest_load(plan, tiers.subspan(count));
    if (end >= soonest) continue;
    best = count;
    soonest = end;
  }
  return best;
}

}  // namespace

std::vector<Round> rounds_for(const Plan& plan, std::span<const TierId> tiers, Capacity capacity) {
  const std::size_t largest = worth_spreading(plan, tiers, capacity);
  std::vector<Round> rounds;
  std::vector<Load> loads;
  for (std::size_t place = 0; place < tiers.size(); ++place) {
    const TierId id = tiers[place];
    if (place < largest || must_spread(plan, id, capacity)) {
      rounds.push_back({std::vector<std::vector<TierId>>(plan.team.ranks, {id}), true});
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
