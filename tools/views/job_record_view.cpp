#include "tools/views/job_record_view.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

std::string jobs_value_text(const CheckedJobs& jobs) {
  const std::string_view condition = jobs.is_whole() ? "By the rules" : "If they are right";
  if (const auto value = jobs.claimed.value()) {
    return fmt::format("{}, {} of them make it a {} for the player to move.", condition,
                       grouped(jobs.needed), name_of(*value));
  }
  const std::string_view bound = jobs.claimed.at_least == Value::draw  ? "can avoid losing"
                                 : jobs.claimed.at_most == Value::draw ? "cannot force a win"
                                                                       : "";
  return fmt::format("The value is unknown, with {} open.", counted(jobs.open, "job")) +
         (bound.empty() ? "" : fmt::format(" {}, the player to move {}.", condition, bound));
}

Json bounds_json(const Verdict& verdict) {
  return {{"value", verdict.value() ? name_of(*verdict.value()) : "unknown"},
          {"at_least", name_of(verdict.at_least)},
          {"at_most", name_of(verdict.at_most)}};
}

std::string proofs_text(const CheckedJobs& jobs) {
  if (jobs.is_whole()) {
    return fmt::format("Each has a proof, and their {} were replayed by the rules alone.",
                       counted(jobs.proof_steps, "step"));
  }
  if (jobs.tried == 0) return "No job was checked: they rest on the search that wrote them.";
  return fmt::format(
      "Of {} tried, a new search settled {} within the time and memory, and agreed. It gave a "
      "proof of {}, whose {} were replayed by the rules alone. The other {} rest on search.",
      counted(jobs.tried, "job"), grouped(jobs.agreed), grouped(jobs.proved),
      counted(jobs.proof_steps, "step"), grouped(jobs.needed - jobs.proved));
}

}  // namespace

Json job_record_json(const JobRecordCheck& check) {
  Json json = check.game ? new_result(check.game->info(), check.game->rules()) : new_result();
  const CheckedJobs& jobs = check.jobs;
  put_engine(json, "verifier", !check.fault && jobs.is_whole() && jobs.verdict.value());
  if (check.game) json["position"] = check.game->format(check.root);
  if (check.fault) {
    json["error"] = *check.fault;
  } else {
    json.update(bounds_json(jobs.verdict));
    json["claimed"] = bounds_json(jobs.claimed);
    json["jobs"] = {{"settled", jobs.settled},
                    {"open", jobs.open},
                    {"needed", jobs.needed},
                    {"asked", jobs.asked},
                    {"tried", jobs.tried},
                    {"agreed", jobs.agreed},
                    {"proved", jobs.proved},
                    {"proof_steps", count_json(jobs.proof_steps)},
                    {"nodes", count_json(jobs.nodes)},
                    {"thread_seconds", jobs.thread_seconds}};
  }
  json["passed"] = !check.fault && jobs.passed();
  return json;
}

std::string job_record_text(const JobRecordCheck& check) {
  if (check.fault) return "Verification failed: " + *check.fault + '\n';
  const AnyGame& game = *check.game;
  const std::string shortfall =
      check.jobs.was_cut_short() ? "The check is unfinished; raise --time or --memory.\n" : "";
  return wrapped(fmt::format(
             "This record of a search of {}, from {}, is undamaged. It has {}, from {} in {:.0f} "
             "thread-seconds. {} {}",
             game.info().title, check.root == game.start() ? "the start" : game.format(check.root),
             counted(check.jobs.settled, "settled job"), counted(check.jobs.nodes, "node"),
             check.jobs.thread_seconds, jobs_value_text(check.jobs), proofs_text(check.jobs))) +
         shortfall + rules_text(game.rules());
}

}  // namespace solve::tools
