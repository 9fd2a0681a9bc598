#include "tools/views/table_check_view.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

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
