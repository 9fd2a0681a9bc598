#include "solver/api/needs.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/base/parallel.hpp"
#include "solver/cluster/cluster.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/saving/saved_solve.hpp"

namespace solve {
namespace {

/// Hashed storage has no size until its positions are found, which is half of the solve.
constexpr double most_keys_to_find = 1e6;

SolveNeeds planned(const AnyGame& game, const Attempt& attempt, const Budget& budget) {
  const Team team = Team::forecast(cluster_of(budget).size(), attempt.storage);
  const bool is_dense = attempt.storage == Storage::dense;
  Budget pooled = budget;
  if (is_dense) pooled.memory *= team.ranks;
  // A ranking writes nothing there, but is refused only if not even a saved solve would fit.
  const auto folder = is_dense ? std::optional<std::string>("") : std::nullopt;
  const Numbering numbering = number_positions(game, attempt, pooled, {.spill_folder = folder});
  const Plan plan(*numbering.space, numbering.roots, Method::fastest, budget, team);
  const DiskNeed disk = disk_need(plan, is_dense ? 0 : game.engines().key_bytes());
  return {.storage = attempt.storage,
          .exact = true,
          .positions = static_cast<double>(plan.slots),
          .memory_bytes = static_cast<double>(plan.resident_bytes(thread_count())),
          .least_memory_bytes = static_cast<double>(plan.spilling_bytes()),
          .table_bytes = static_cast<double>(disk.table),
          .disk_bytes = static_cast<double>(disk.table + disk.journal)};
}

SolveNeeds ranked(const SizeEstimate& estimate, int ranks) {
  return {.storage = Storage::dense,
          .positions = estimate.slots,
          .memory_bytes = estimate.bytes,
          .least_memory_bytes = estimate.bytes / ranks,
          .table_bytes = estimate.slots,
          .disk_bytes = 2 * estimate.slots};
}

SolveNeeds sampled(const AnyGame& game, const SizeSample& sample, int ranks) {
  const double table_bytes = sample.keys * (2.0 + static_cast<double>(game.engines().key_bytes()));
  const double least_a_key = ranks > 1 ? sample.bytes_a_key / ranks : sample.spilling_bytes_a_key;
  return {.storage = Storage::hashed,
          .positions = sample.keys,
          .sample = sample,
          .memory_bytes = sample.keys * sample.bytes_a_key,
          .least_memory_bytes = sample.keys * least_a_key,
          .table_bytes = table_bytes,
          .disk_bytes = 2 * table_bytes};
}

SolveNeeds judged(SolveNeeds needs, bool possible, const Budget& budget) {
  const auto allowed = static_cast<double>(budget.memory);
  needs.ranks = cluster_of(budget).size();
  needs.fits_when_saved = possible && needs.least_memory_bytes <= allowed;
  // Ranks always work through a file.
  needs.fits = needs.ranks > 1 ? needs.fits_when_saved : possible && needs.memory_bytes <= allowed;
  return needs;
}

}  // namespace

SolveNeeds Solver::needs(const State& state, const Budget& budget) const {
  const AnyGame& game = game_;
  const int ranks = cluster_of(budget).size();
  for (const Attempt& attempt : attempts_for(game, state, need(true), budget)) {
    const bool is_a_trial = attempt.memory != UINT64_MAX;
    std::optional<SizeSample> sample;
    if (attempt.storage == Storage::hashed && !is_a_trial) {
      sample = sample_size(game, attempt.root, SampleEffort::full, budget);
      if (sample->keys > most_keys_to_find)
        return judged(sampled(game, *sample, ranks), true, budget);
    }
    try {
      return judged(planned(game, attempt, budget.portion(1, attempt.memory)), true, budget);
    } catch (const ResourceError&) {
      if (budget.expired()) throw;
    }
    if (is_a_trial) continue;
    if (sample) {
      // The positions were just sought in this memory, and did not fit.
      SolveNeeds found = judged(sampled(game, *sample, ranks), true, budget);
      found.fits = found.fits && ranks > 1;
      return found;
    }
    const SizeEstimate estimate = game.engines().estimate(Storage::dense, attempt.root).value();
    return judged(ranked(estimate, ranks), estimate.possible, budget);
  }
  throw std::logic_error("the last attempt at a full solve is never a trial");
}

}  // namespace solve
