#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/claims/judge.hpp"
#include "tools/cli/request.hpp"
#include "tools/input/document.hpp"
#include "tools/views/csv.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

const Json& evidence_of(const Json& claim) {
  return claim[claim.contains("counterexample") ? "counterexample" : "evidence"];
}

std::string found_text(const Json& evidence) {
  const std::string found = scalar_text(evidence["found"]);
  return evidence.contains("compared_with")
             ? found + ", against " + scalar_text(evidence["compared_with"]["found"])
             : found;
}

/// A claim's own words must not move the cursor or start a line that looks like a verdict.
std::string on_one_line(const Json& text) {
  std::string line = scalar_text(text);
  std::ranges::replace_if(
      line, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
  return line;
}

std::string claim_text(const Json& claim) {
  constexpr int indent = 11;
  const Json& evidence = evidence_of(claim);
  std::string text = fmt::format(
      "{:{}}{}: {}{}{}\n",
      claim["verdict"] == "holds"   ? "holds"
      : claim["verdict"] == "fails" ? "FAILS"
                                    : "UNSETTLED",
      indent, on_one_line(claim["id"]), on_one_line(claim["statement"]),
      claim["cases"] == 1 ? "" : fmt::format(", in each of {} cases", scalar_text(claim["cases"])),
      claim["basis"] == "estimate" ? " (by a playtest, not a proof)" : "");
  if (claim["verdict"] == "holds") return text;
  if (!scalar_text(claim["note"]).empty()) text += wrapped(on_one_line(claim["note"]), indent);
  const std::string where = scalar_text(evidence["case"]);
  text += wrapped(
      fmt::format("Found{}: {}", where.empty() ? "" : " with " + where, found_text(evidence)),
      indent);
  if (evidence.contains("position"))
    text += indented("Position: " + scalar_text(evidence["position"]), indent);
  if (const auto line = evidence.value("line", std::vector<std::string>{}); !line.empty()) {
    text += wrapped(fmt::format("Best play: {}", fmt::join(line, " ")), indent);
  }
  return text + indented(rules_text(evidence), indent);
}

std::string check_text(const Json& result) {
  std::string text;
  for (const Json& claim : result["claims"]) text += claim_text(claim);
  const Json& totals = result["totals"];
  return text + fmt::format("\nOf {}: {} hold, {} fail, {} unsettled.\n",
                            counted(result["claims"].size(), "claim"), scalar_text(totals["holds"]),
                            scalar_text(totals["fails"]), scalar_text(totals["unsettled"]));
}

std::string check_csv(const Json& result) {
  std::string csv =
      csv_row({"id", "verdict", "basis", "statement", "cases", "case", "found", "note"});
  for (const Json& claim : result["claims"]) {
    csv += csv_row({scalar_text(claim["id"]), scalar_text(claim["verdict"]),
                    scalar_text(claim["basis"]), scalar_text(claim["statement"]),
                    claim["cases"].dump(), scalar_text(evidence_of(claim)["case"]),
                    found_text(evidence_of(claim)), scalar_text(claim["note"])});
  }
  return csv;
}

/// The game and the rules that every case has. Each claim's evidence has all of its own.
Json shared_subject(const std::vector<Claim>& claims) {
  const Situation& first = claims.front().cases.front().situation;
  Json subject = new_result(first.game->info, first.rules);
  for (const Claim& claim : claims) {
    for (const Case& one : claim.cases) {
      if (one.situation.game != first.game) return new_result();
      for (const std::string& name : first.rules.names()) {
        if (one.situation.rules.text(name) != first.rules.text(name)) subject["rules"].erase(name);
      }
    }
  }
  return subject;
}

Exit check(Request& request) {
  const auto claims =
      read_claims(Document::read(*request.arguments().text("file")), request.catalog());
  const Json judged = judge_claims(claims, [&] { return request.fresh_budget(); });
  Json totals;
  for (const char* verdict : {"holds", "fails", "unsettled"}) {
    totals[verdict] = std::ranges::count_if(
        judged, [&](const Json& claim) { return claim["verdict"] == verdict; });
  }
  const bool passed = totals["holds"] == judged.size();
  Json result = shared_subject(claims);
  put_engine(result, "check", totals["unsettled"] == 0);
  result.update({{"passed", passed}, {"totals", totals}, {"claims", judged}});
  request.answer(std::move(result), check_text, {{".csv", check_csv}});
  return passed ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action check_action() {
  return {.name = "check",
          .summary = "check a file of your own claims; exit 1 if any is false or unsettled",
          .rank = 10,
          .examples = {"solve check my-claims.json",
                       "solve check my-claims.json --time 5 -o verdicts.csv"},
          .operand = Flag{"file", "FILE",
                          "a claim file ('-' is standard input); --time is for each solve"},
          .run = check,
          .formats = {".csv"}};
}

}  // namespace solve::tools
