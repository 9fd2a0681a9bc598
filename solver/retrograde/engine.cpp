#include "solver/retrograde/engine.hpp"

#include <algorithm>
#include <atomic>

#include "solver/base/buffer.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retrograde/plain/plain_tier.hpp"

namespace solve {
namespace {

class MemoryTable final : public Table {
 public:
  MemoryTable(const AnyGame& game, std::shared_ptr<const Space> space, const Plan& plan,
              const Budget& budget)
      : Table(game), space_(std::move(space)), slots_(plan.slots), solved_(plan.tiers.size()) {
    // One buffer, so that small tiers share huge pages.
    std::vector<std::uint64_t> starts = {0};
    for (const PlannedTier& tier : plan.tiers) {
      starts.push_back(starts.back() + (tier.cell_bytes() + 63) / 64 * 64);
    }
    cells_ = Buffer(starts.back() + 64);

    std::vector<Buffer> notes(plan.tiers.size());
    std::vector<std::vector<TierId>> last_read_in(plan.waves.size());
    std::vector<Counts> counts(plan.tiers.size());
    std::atomic<std::uint64_t> done = 0;
    for (std::size_t wave = 0; wave < plan.waves.size(); ++wave) {
      for_each_tier(plan.waves[wave], [&](TierId id) {
        const PlannedTier& tier = plan.tiers[id];
        const auto cells = cells_.bytes().subspan(starts[id], tier.cell_bytes());
        notes[id] = Buffer(tier.notes_bytes());
        solve_tier(*space_, plan, {id, {0, tier.slots}, cells, notes[id].bytes(), solved_, budget});
        solved_[id] = {cells.data(), notes[id].data(), {0, tier.slots}};
        if (plan.covers_every_tier) counts[id] = space_->count(id, {0, tier.slots}, cells.data());
        budget.report("solving", done += tier.cell_bytes(), plan.cell_bytes);
      });
      for (const TierId id : plan.waves[wave]) last_read_in[plan.tiers[id].last_use].push_back(id);
      for (const TierId id : last_read_in[wave]) notes[id] = Buffer();
    }
    if (!plan.covers_every_tier) return;
    counts_.emplace();
    for (const Counts& own : counts) *counts_ += own;
  }

  Outcome stored(const State& state) const override {
    const std::optional<Slot> slot = space_->locate(state);
    if (!slot || solved_[slot->tier].cells == nullptr) return {};
    return read_cell(solved_[slot->tier].cells, slot->index, space_->cell_format());
  }

  Storage storage() const override { return space_->storage(); }
  Scope scope() const override { return space_->scope(); }
  std::uint64_t slots() const override { return slots_; }
  std::optional<Counts> counts() const override { return counts_; }
  std::uint64_t bytes() const override { return cells_.size() + space_->own_bytes(); }

 private:
  std::shared_ptr<const Space> space_;
  std::uint64_t slots_;
  Buffer cells_;
  std::vector<TierData> solved_;
  std::optional<Counts> counts_;
};

}  // namespace

void solve_tier(const Space& space, const Plan& plan, const TierWork& work) {
  work.budget.check();
  if (const TunedSolver* tuned = plan.tiers[work.tier].tuned) return tuned->solve(work);
  if (work.exchange.size() > 1) return solve_share_plainly(space, work);
  solve_tier_plainly(space, work);
}

// Taking tiers from one queue starts the largest first. A thread that finds it empty helps inside
// the tiers that are still running.
void for_each_tier(std::span<const TierId> tiers, const std::function<void(TierId)>& solve) {
  std::atomic<std::size_t> next = 0;
  run_together(std::min<std::size_t>(thread_count(), tiers.size()), [&] {
    try {
      for (std::size_t i = next++; i < tiers.size(); i = next++) solve(tiers[i]);
    } catch (...) {
      next = tiers.size();
      throw;
    }
  });
}

std::unique_ptr<Table> solve_in_memory(const AnyGame& game, std::shared_ptr<const Space> space,
                                       std::span<const TierId> roots, const Budget& budget,
                                       Method method) {
  const Plan plan(*space, roots, method, budget);
  plan.require_memory(plan.resident_bytes(thread_count()), budget);
  return std::make_unique<MemoryTable>(game, std::move(space), plan, budget);
}

}  // namespace solve
