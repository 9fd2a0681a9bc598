#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

std::string found_text(const Evidence& evidence) {
  if (evidence.verdict) return verdict_text(*evidence.verdict);
  if (evidence.amount) {
    const Json amount = amount_json(*evidence.amount);
    return amount.is_null() ? "not defined here" : scalar_text(amount);
  }
  if (evidence.bounds) {
    return fmt::format("from {} to {}", evidence.bounds->first, evidence.bounds->second);
  }
  if (!evidence.estimate) return evidence.obstacle;
  return fmt::format(
      "{} of {:.4g} ({:.4g} to {:.4g}, from {} samples)",
      evidence.balance.empty() ? "an estimate" : evidence.balance + ", with an advantage",
      evidence.estimate->estimate, evidence.estimate->low, evidence.estimate->high,
      evidence.estimate->samples);
}

std::string found_text(const Judgement& claim) {
  return found_text(claim.evidence) +
         (claim.compared_with ? ", against " + found_text(*claim.compared_with) : "");
}

const char* basis_of(const Judgement& claim) { return claim.estimated ? "estimate" : "proof"; }

Json evidence_json(const Evidence& evidence) {
  Json json = {{"game", evidence.game}, {"rules", rules_json(evidence.rules)}};
  if (evidence.position) json["position"] = *evidence.position;
  if (evidence.move) json["move"] = *evidence.move;
  if (evidence.verdict) {
    put_verdict(json, *evidence.verdict);
    json["line"] = evidence.line;
  }
  if (evidence.amount) json["figure"] = amount_json(*evidence.amount);
  if (evidence.bounds) {
    json["bounds"] = {{"low", evidence.bounds->first}, {"high", evidence.bounds->second}};
  }
  json["found"] = found_text(evidence);
  if (evidence.estimate) json["estimate"] = estimate_json(*evidence.estimate);
  return json;
}

std::string claim_text(const Judgement& claim) {
  constexpr int indent = 11;
  std::string text =
      fmt::format("{:{}}{}: {}{}{}\n",
                  claim.ruling == Ruling::holds   ? "holds"
                  : claim.ruling == Ruling::fails ? "FAILS"
                                                  : "UNSETTLED",
                  indent, printable(claim.id), printable(claim.statement),
                  claim.cases == 1 ? "" : ", in each of " + counted(claim.cases, "case"),
                  claim.estimated ? " (by a playtest, not a proof)" : "");
  if (claim.ruling == Ruling::holds) return text;
  const Evidence& evidence = claim.evidence;
  if (!claim.note.empty()) text += wrapped(printable(claim.note), indent);
  text += wrapped(fmt::format("Found{}: {}", claim.variant.empty() ? "" : " with " + claim.variant,
                              found_text(claim)),
                  indent);
  if (evidence.position) text += indented("Position: " + *evidence.position, indent);
  if (!evidence.line.empty()) text += wrapped("Best play: " + spaced(evidence.line), indent);
  return text + indented(rules_text(evidence.rules), indent);
}

}  // namespace

Json judgements_json(const std::vector<Judgement>& judgements) {
  Json json = Json::array();
  for (const Judgement& claim : judgements) {
    Json evidence = {{"assertion", claim.assertion}, {"case", claim.variant}};
    evidence.update(evidence_json(claim.evidence));
    if (claim.compared_with) evidence["compared_with"] = evidence_json(*claim.compared_with);
    json.push_back({{"id", claim.id},
                    {"note", claim.note},
                    {"statement", claim.statement},
                    {"verdict", name_of(claim.ruling)},
                    {"basis", basis_of(claim)},
                    {"cases", claim.cases},
                    {claim.ruling == Ruling::fails ? "counterexample" : "evidence", evidence}});
  }
  return json;
}

std::string judgements_text(const std::vector<Judgement>& judgements) {
  std::string text;
  for (const Judgement& claim : judgements) text += claim_text(claim);
  return text + fmt::format("\nOf {}: {} hold, {} fail, {} unsettled.\n",
                            counted(judgements.size(), "claim"),
                            grouped(count_of(judgements, Ruling::holds)),
                            grouped(count_of(judgements, Ruling::fails)),
                            grouped(count_of(judgements, Ruling::unsettled)));
}

std::string judgements_csv(const std::vector<Judgement>& judgements) {
  std::string csv =
      csv_row({"id", "verdict", "basis", "statement", "cases", "case", "found", "note"});
  for (const Judgement& claim : judgements) {
    csv += csv_row({claim.id, name_of(claim.ruling), basis_of(claim), claim.statement, claim.cases,
                    claim.variant, found_text(claim), claim.note});
  }
  return csv;
}

}  // namespace solve::tools
