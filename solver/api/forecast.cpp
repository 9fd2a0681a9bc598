#include "solver/api/forecast.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/base/parallel.hpp"
#include "solver/jobs/cluster.hpp"
#include "solver/jobs/disk_need.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/retrograde/plan.hpp"

namespace solve {
namespace {

/// Hashed storage has no size until its positions are found, which is half of the solve.
constexpr double most_keys_to_find = 1e6;

Forecast planned(const AnyGame& game, const Attempt& attempt, const Budget& budget) {
  const Team team = Team::forecast(cluster_of(budget).size(), attempt.storage);
  const bool is_dense = attempt.storage == Storage::dense;
  Budget pooled = budget;
  if (is_dense) pooled.memory *= team.ranks;
  // A ranking writes nothing there, but is refused only if not even a saved solve would fit.
  const auto folder = is_dense ? std::optional<std::string>("") : std::nullopt;
  const Numbering numbering = number_positions(game, attempt, pooled, {.spill_folder = folder});
  const Plan plan(*numbering.space, numbering.roots, Method::fastest, budget, team);
  const DiskNeed disk = disk_need(plan, is_dense ? 0 : game.key_bytes());
  return {.storage = attempt.storage,
          .exact = true,
          .positions = static_cast<double>(plan.slots),
          .memory_bytes = static_cast<double>(plan.resident_bytes(thread_count())),
          .least_memory_bytes = static_cast<double>(plan.spilling_bytes()),
          .table_bytes = static_cast<double>(disk.table),
          .disk_bytes = static_cast<double>(disk.table + disk.journal)};
}

Forecast estimated(const AnyGame& game, Storage storage, const SizeEstimate& estimate, int ranks) {
  const double slot_bytes =
      storage == Storage::dense ? 1 : 2.0 + static_cast<double>(game.key_bytes());
  return {.storage = storage,
          .positions = estimate.slots,
          .memory_bytes = estimate.bytes,
          .least_memory_bytes = estimate.bytes / ranks,
          .table_bytes = estimate.slots * slot_bytes,
          .disk_bytes = 2 * estimate.slots * slot_bytes};
}

Forecast judged(Forecast needs, bool possible, const Budget& budget) {
  const auto allowed = static_cast<double>(budget.memory);
  needs.ranks = cluster_of(budget).size();
  needs.fits_when_saved = possible && needs.least_memory_bytes <= allowed;
  // Ranks always work through a file.
  needs.fits = needs.ranks > 1 ? needs.fits_when_saved : possible && needs.memory_bytes <= allowed;
  return needs;
}

}  // namespace

Forecast forecast(const Solver& solver, const State& state, const Budget& budget) {
  const AnyGame& game = solver.game();
  const int ranks = cluster_of(budget).size();
  for (const Attempt& attempt : solver.attempts(state, budget)) {
    const auto estimate = game.estimate(attempt.storage, attempt.root);
    const bool is_a_trial = attempt.memory != UINT64_MAX;
    bool may_fit = true;
    try {
      Budget own = budget;
      own.memory = std::min(own.memory, attempt.memory);
      require_guess_to_fit(game, attempt, own);
      if (attempt.storage == Storage::hashed && estimate && estimate->slots > most_keys_to_find) {
        own.memory = std::min(own.memory, small_hashed_bytes);
      }
      // Finding the positions takes more memory than keeping them, whatever the estimate says.
      may_fit = attempt.storage == Storage::dense || ranks > 1 || own.memory < budget.memory;
      return judged(planned(game, attempt, own), true, budget);
    } catch (const ResourceError&) {
      if (budget.expired() || (!estimate && !is_a_trial)) throw;
    }
    if (is_a_trial) continue;
    return judged(estimated(game, attempt.storage, *estimate, ranks), may_fit && estimate->possible,
                  budget);
  }
  throw std::logic_error("the last attempt at a full solve is never a trial");
}

}  // namespace solve
