#include "tools/results/dry_run.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/jobs/cluster.hpp"
#include "solver/jobs/disk_need.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/text.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

Json rounded(double number) {
  return number < 0x1p64 ? count_json(static_cast<std::uint64_t>(number))
                         : Json(fmt::format("{:.0f}", number));
}

Json needs(double slots, double memory, double least_memory, double table, double journal) {
  return {{"positions", rounded(slots)},
          {"memory_bytes", rounded(memory_limit().process_bytes_for(memory))},
          {"least_memory_bytes", rounded(memory_limit().process_bytes_for(least_memory))},
          {"table_bytes", rounded(table)},
          {"disk_bytes", rounded(table + journal)}};
}

/// Exact, from the tiers' sizes. Disk is before compression, so it is the most that can be needed.
Json planned_needs(const AnyGame& game, const Attempt& attempt, const Budget& budget) {
  const Team team = Team::forecast(cluster_of(budget).size(), attempt.storage);
  Budget pooled = budget;
  if (attempt.storage == Storage::dense) pooled.memory *= team.ranks;
  // A ranking writes nothing there, but is refused only if not even a saved solve would fit.
  const auto pooled_folder =
      attempt.storage == Storage::dense ? std::optional<std::string>("") : std::nullopt;
  const Numbering numbering =
      number_positions(game, attempt, pooled, {.spill_folder = pooled_folder});
  const Plan plan(*numbering.space, numbering.roots, Method::fastest, budget, team);
  const auto real = [](std::uint64_t number) { return static_cast<double>(number); };
  const DiskNeed disk = disk_need(plan, attempt.storage == Storage::hashed ? game.key_bytes() : 0);
  return needs(real(plan.slots), real(plan.resident_bytes(thread_count())),
               real(plan.spilling_bytes()), real(disk.table), real(disk.journal));
}

Json estimated_needs(const AnyGame& game, Storage storage, const SizeEstimate& estimate,
                     int ranks) {
  const double table =
      estimate.slots *
      (storage == Storage::hashed ? 2.0 + static_cast<double>(game.key_bytes()) : 1);
  return needs(estimate.slots, estimate.bytes, estimate.bytes / ranks, table, table);
}

double number_in(const Json& count) {
  return count.is_string() ? std::stod(count.get<std::string>()) : count.get<double>();
}

std::string dry_run_text(const Json& result) {
  const Json& own = result["needs"];
  const auto bytes = [&](const char* key) { return in_bytes(number_in(own[key])); };
  const std::string about = result["exact"] == true ? "" : "about ";
  const std::string at_most = about.empty() ? "at most " : about;
  const std::string each =
      result["run"].contains("ranks")
          ? fmt::format(" on each of {} ranks", result["run"]["ranks"].get<int>())
          : "";
  return text_table({{"positions to store",
                      about.empty() ? scalar_text(own["positions"])
                                    : fmt::format("about {:.3g}", number_in(own["positions"]))},
                     {"memory", about + bytes("memory_bytes")},
                     {"least memory, with --save", about + bytes("least_memory_bytes") + each},
                     {"table file", at_most + bytes("table_bytes") + ", before compression"},
                     {"disk while saving", at_most + bytes("disk_bytes")},
                     {"memory allowed", in_bytes(number_in(result["run"]["memory_bytes"])) + each}},
                    0) +
         (result["run"]["fits"] == true             ? "\nA full solve fits.\n"
          : result["run"]["fits_with_save"] == true ? "\nA full solve fits only with --save.\n"
                                                    : "\nA full solve does not fit.\n") +
         rules_text(result);
}

}  // namespace

Flag dry_run_flag() {
  return {"dry-run", "",
          "say what a full solve would need in positions, memory and disk, and stop"};
}

Exit answer_dry_run(Request& request) {
  // Hashed storage has no size until its positions are found, which is half of the solve.
  constexpr double most_keys_to_find = 1e6;
  const Study study(request);
  const AnyGame& game = study.game();
  const Budget& budget = study.budget();
  Json result = new_result(game.info(), game.rules());
  // It is not complete, since the memory depends on the threads and the ranks.
  put_engine(result, "retrograde", false);
  const int ranks = cluster_of(budget).size();
  bool possible = true;
  for (const Attempt& attempt : study.solver().attempts(study.root(), budget)) {
    const auto estimate = game.estimate(attempt.storage, attempt.root);
    const bool is_a_trial = attempt.memory != UINT64_MAX;
    result["storage"] = attempt.storage == Storage::dense ? "dense" : "hashed";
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
      result["needs"] = planned_needs(game, attempt, own);
    } catch (const ResourceError&) {
      if (budget.expired() || (!estimate && !is_a_trial)) throw;
    }
    result["exact"] = result["needs"].is_object();
    if (result["exact"] == true) break;
    if (is_a_trial) continue;
    result["needs"] = estimated_needs(game, attempt.storage, estimate.value(), ranks);
    possible = may_fit && estimate->possible;
    break;
  }
  const std::uint64_t allowed = memory_limit().process_bytes;
  const auto fits = [&](const char* key) {
    return possible && number_in(result["needs"][key]) <= static_cast<double>(allowed);
  };
  result["run"] = {{"memory_bytes", count_json(allowed)},
                   // Ranks always work through a file.
                   {"fits", fits(ranks > 1 ? "least_memory_bytes" : "memory_bytes")},
                   {"fits_with_save", fits("least_memory_bytes")}};
  if (ranks > 1) result["run"]["ranks"] = ranks;
  request.answer(std::move(result), dry_run_text);
  return Exit::answered;
}

}  // namespace solve::tools
