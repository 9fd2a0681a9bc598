#include "solver/store/verify.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

constexpr int default_sample_seed = 1;

Json outcome_json(Outcome outcome) {
  Json json;
  if (outcome.exists()) put_verdict(json, Verdict::of(outcome));
  return json;
}

std::string outcome_text(Outcome outcome) {
  return outcome.exists() ? verdict_text(Verdict::of(outcome)) : "nothing";
}

void put_wrong_slot(const AnyGame& game, const WrongSlot& wrong, Json& result) {
  const Json json = {{"position", wrong.position ? Json(game.format(*wrong.position)) : Json()},
                     {"tier", wrong.slot.tier},
                     {"index", count_json(wrong.slot.index)},
                     {"stored", outcome_json(wrong.stored)},
                     {"expected", outcome_json(wrong.expected)}};
  result["error"] =
      fmt::format("the first wrong position is {}: the table has {}, and its moves give {}",
                  wrong.position ? "'" + scalar_text(json["position"]) + "'" : "an unused slot",
                  outcome_text(wrong.stored), outcome_text(wrong.expected));
  result["wrong"] = json;
}

void check_file(const Request& request, std::optional<Sample> sample, Json& result) {
  TableFile file = TableFile::open(*request.arguments().text("file"));
  const GameEntry& entry = game_named(request.catalog(), file.header().game);
  if (!is_two_player(entry)) file.damaged(entry.info.title + " has no tables");
  Rules rules(entry.info.options);
  file.header().imply_rules(entry.info, rules);
  const auto game = entry.make(rules);
  result.update(new_result(entry.info, rules));
  result["position"] = file.header().root;
  result["file"] = {{"format", table_format_version},
                    {"bytes", count_json(file.file_bytes())},
                    {"blocks", file.block_count()},
                    {"slots", count_json(file.slots())},
                    {"fingerprint", fmt::format("{:016x}", file.fingerprint())}};
  const std::uint64_t slots = file.slots();
  const Verification verification = verify_table(*game, std::move(file), sample, request.budget());
  if (verification.wrong) return put_wrong_slot(*game, *verification.wrong, result);
  result["checked_slots"] = count_json(verification.checked_slots);
  result["complete"] = verification.checked_slots == slots;
  if (verification.checked_slots < slots) result["seed"] = count_json(sample->seed);
}

std::string verify_text(const Json& result) {
  if (result["passed"] == false)
    return "Verification failed: " + scalar_text(result["error"]) + '\n';
  const Json& file = result["file"];
  const std::string values =
      result["complete"] == true
          ? fmt::format("Each of its {} stored values follows from its successors.",
                        scalar_text(file["slots"]))
          : fmt::format(
                "A sample of {} of its {} stored values (seed {}) follow from their successors. A "
                "sample is no proof of the rest.",
                scalar_text(result["checked_slots"]), scalar_text(file["slots"]),
                scalar_text(result["seed"]));
  return wrapped(fmt::format("{} This table of {} passes the checksums of its {}. {}",
                             result["complete"] == true ? "Verified." : "Verified by sample.",
                             scalar_text(result["game"]), counted(file["blocks"], "block"),
                             values)) +
         fmt::format("Fingerprint: {}\n", scalar_text(file["fingerprint"])) + rules_text(result);
}

Exit verify(Request& request) {
  const auto size = request.arguments().integer("sample", 1, INT64_MAX);
  const auto seed = request.arguments().integer("seed", 0, INT64_MAX);
  if (seed && !size) throw InputError("--seed goes with --sample");
  std::optional<Sample> sample;
  if (size)
    sample = {static_cast<std::uint64_t>(*size),
              static_cast<std::uint64_t>(seed.value_or(default_sample_seed))};
  Json result = new_result();
  put_engine(result, "verifier", false);
  try {
    check_file(request, sample, result);
  } catch (const DamagedTable& damage) {
    result["error"] = damage.what();
  }
  const bool passed = !result.contains("error");
  result["passed"] = passed;
  request.answer(std::move(result), verify_text);
  return passed ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action verify_action() {
  return {
      .name = "verify",
      .summary = "check a table file's checksums, and that each value follows from its moves",
      .order = 20,
      .examples = {"solve verify square5.tb", "solve verify square6.tb --sample 10000000"},
      .flags = {{"sample", "N", "check every checksum, but only N values, spread over the table"},
                {"seed", "N", with_default("the seed of that sample", default_sample_seed)}},
      .operand = Flag{"file", "FILE", "a table written by --save"},
      .run = verify};
}

}  // namespace solve::tools
