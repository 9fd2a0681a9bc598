#include "tools/views/checks_view.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

std::string_view grounds_text(bool uses_facts) {
  return uses_facts ? "by the rules, and by the facts that the game's page of the manual proves"
                    : "by the rules alone";
}

std::string proved_text(const CheckedProof& proved) {
  if (proved.value == Value::draw) return "each side can avoid losing, so the game is a draw";
  return fmt::format(
      "the player to move {} within {}. That bounds the distance; a faster win is not ruled out",
      proved.value == Value::win ? "wins" : "loses",
      counted(proved.within_plies.value(), "ply", "plies"));
}

std::string checked_haven_text(const CheckedHaven& haven) {
  return wrapped(fmt::format(
      "The proof leads into a haven with {}, which was checked by playing forwards from {}. {}",
      counted(haven.traps, "trap"), counted(haven.positions, "position"),
      haven.is_closed ? "Those are all that play reaches in it."
                      : "The haven is too large to visit whole, so that check relies on the game's "
                        "list of the positions where a side could run out of safe moves."));
}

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
    return fmt::format("Each has a proof, and their {} were replayed {}.",
                       counted(jobs.proof_steps, "step"), grounds_text(jobs.uses_facts));
  }
  if (jobs.tried == 0) return "No job was checked: they rest on the search that wrote them.";
  return fmt::format(
      "Of {} tried, a new search settled {} within the time and memory, and agreed. It gave a "
      "proof of {}, whose {} were replayed {}. The other {} rest on search.",
      counted(jobs.tried, "job"), grouped(jobs.agreed), grouped(jobs.proved),
      counted(jobs.proof_steps, "step"), grounds_text(jobs.uses_facts),
      grouped(jobs.needed - jobs.proved));
}

Json outcome_json(Outcome outcome) {
  Json json;
  if (outcome.exists()) put_verdict(json, Verdict::of(outcome));
  return json;
}

std::string outcome_text(Outcome outcome) {
  return outcome.exists() ? verdict_text(Verdict::of(outcome)) : "nothing";
}

std::string fault_text(const TableCheck& check) {
  if (check.damage) return *check.damage;
  const WrongSlot& wrong = check.verification.wrong.value();
  return fmt::format(
      "the first wrong position is {}: the table has {}, and its moves give {}",
      wrong.position ? '\'' + check.game->format(*wrong.position) + '\'' : "an unused slot",
      outcome_text(wrong.stored), outcome_text(wrong.expected));
}

}  // namespace

Json proof_check_json(const ProofCheck& check) {
  Json json = check.game ? new_result(check.game->info(), check.game->rules()) : new_result();
  put_engine(json, "verifier", !check.fault);
  if (check.game) json["position"] = check.game->format(check.root);
  if (check.fault) {
    json["error"] = *check.fault;
  } else {
    const CheckedProof& proved = check.proved;
    json["file"] = {{"format", check.version},
                    {"bytes", count_json(check.bytes)},
                    {"blocks", check.blocks},
                    {"fingerprint", fmt::format("{:016x}", check.fingerprint)}};
    json["value"] = name_of(proved.value);
    json["within_plies"] = proved.within_plies ? Json(*proved.within_plies) : Json();
    json["proof"] = {{"steps", count_json(check.steps)},
                     {"positions", count_json(proved.positions)}};
    if (proved.uses_facts) json["proof"]["uses_facts"] = true;
    if (proved.haven) {
      json["haven"] = {{"traps", proved.haven->traps},
                       {"checked_positions", count_json(proved.haven->positions)},
                       {"visited_whole", proved.haven->is_closed}};
    }
  }
  json["passed"] = !check.fault;
  return json;
}

std::string proof_check_text(const ProofCheck& check) {
  if (check.fault) return "Verification failed: " + *check.fault + '\n';
  const AnyGame& game = *check.game;
  return wrapped(fmt::format(
             "Verified. This file proves that in {}, from {}, {}. Its {} {} replayed {}.",
             game.info().title, check.root == game.start() ? "the start" : game.format(check.root),
             proved_text(check.proved), counted(check.steps, "step"),
             check.steps == 1 ? "was" : "were", grounds_text(check.proved.uses_facts))) +
         (check.proved.haven ? checked_haven_text(*check.proved.haven) : "") +
         fmt::format("Fingerprint: {:016x}\n", check.fingerprint) + rules_text(game.rules());
}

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
    if (jobs.resumed > 0) json["jobs"]["resumed"] = jobs.resumed;
    if (jobs.uses_facts) json["jobs"]["uses_facts"] = true;
    json["run"]["proof_thread_seconds"] = jobs.proof_seconds;
  }
  json["passed"] = !check.fault && jobs.passed();
  return json;
}

std::string job_record_text(const JobRecordCheck& check) {
  if (check.fault) return "Verification failed: " + *check.fault + '\n';
  const AnyGame& game = *check.game;
  const std::string resumed =
      check.jobs.resumed == 0
          ? ""
          : fmt::format("Of the proved jobs, {} were proved by an earlier run.\n",
                        grouped(check.jobs.resumed));
  const std::string shortfall =
      check.jobs.was_cut_short() ? "The check is unfinished; raise --time or --memory.\n" : "";
  return wrapped(fmt::format(
             "This record of a search of {}, from {}, is undamaged. It has {}, from {} in {:.0f} "
             "thread-seconds. {} {}",
             game.info().title, check.root == game.start() ? "the start" : game.format(check.root),
             counted(check.jobs.settled, "settled job"), counted(check.jobs.nodes, "node"),
             check.jobs.thread_seconds, jobs_value_text(check.jobs), proofs_text(check.jobs))) +
         resumed + shortfall + rules_text(game.rules());
}

Json table_check_json(const TableCheck& check) {
  Json json = check.game ? new_result(check.game->info(), check.game->rules()) : new_result();
  put_engine(json, "verifier", check.checked_every_slot());
  if (check.game) {
    json["position"] = check.root;
    json["file"] = {{"format", table_format_version},
                    {"bytes", count_json(check.bytes)},
                    {"blocks", check.blocks},
                    {"slots", count_json(check.slots)},
                    {"fingerprint", fmt::format("{:016x}", check.fingerprint)}};
  }
  if (check.passed()) {
    json["checked_slots"] = count_json(check.verification.checked_slots);
    if (!check.checked_every_slot()) json["seed"] = count_json(check.sample.value().seed);
  } else {
    json["error"] = fault_text(check);
  }
  if (const auto& wrong = check.verification.wrong) {
    json["wrong"] = {
        {"position", wrong->position ? Json(check.game->format(*wrong->position)) : Json()},
        {"tier", wrong->slot.tier},
        {"index", count_json(wrong->slot.index)},
        {"stored", outcome_json(wrong->stored)},
        {"expected", outcome_json(wrong->expected)}};
  }
  json["passed"] = check.passed();
  return json;
}

std::string table_check_text(const TableCheck& check) {
  if (!check.passed()) return "Verification failed: " + fault_text(check) + '\n';
  const std::string values =
      check.checked_every_slot()
          ? fmt::format("Each of its {} stored values follows from its successors.",
                        grouped(check.slots))
          : fmt::format(
                "A sample of {} of its {} stored values (seed {}) follow from their successors. A "
                "sample is no proof of the rest.",
                grouped(check.verification.checked_slots), grouped(check.slots),
                check.sample.value().seed);
  return wrapped(fmt::format("{} This table of {} passes the checksums of its {}. {}",
                             check.checked_every_slot() ? "Verified." : "Verified by sample.",
                             check.game->info().name, counted(check.blocks, "block"), values)) +
         fmt::format("Fingerprint: {:016x}\n", check.fingerprint) + rules_text(check.game->rules());
}

}  // namespace solve::tools
