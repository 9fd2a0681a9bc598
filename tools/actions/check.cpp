#include "tools/claims/judgement.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/input/document.hpp"

namespace solve::tools {
namespace {

/// The game and the rules that every case has. Each claim's evidence has all of its own.
Json shared_subject(const std::vector<Claim>& claims) {
  const ClaimTarget& first = claims.front().cases.front().target;
  Json subject = new_result(first.game->info, first.rules);
  for (const Claim& claim : claims) {
    for (const Case& one : claim.cases) {
      if (one.target.game != first.game) return new_result();
      for (const std::string& name : first.rules.names()) {
        if (one.target.rules.text(name) != first.rules.text(name)) subject["rules"].erase(name);
      }
    }
  }
  return subject;
}

Exit check(Request& request) {
  const auto claims =
      read_claims(Document::read(*request.arguments().text("file")), request.catalog());
  const std::vector<Judgement> judged =
      judge_claims(claims, [&] { return request.fresh_budget(); });
  Json totals;
  for (const Ruling ruling : {Ruling::holds, Ruling::fails, Ruling::unsettled}) {
    totals[std::string(name_of(ruling))] = count_of(judged, ruling);
  }
  const bool passed = count_of(judged, Ruling::holds) == judged.size();
  Json result = shared_subject(claims);
  put_engine(result, "check", count_of(judged, Ruling::unsettled) == 0);
  result.update({{"passed", passed}, {"totals", totals}, {"claims", judgements_json(judged)}});
  request.answer(std::move(result), [&] { return judgements_text(judged); },
                 {{".csv", [&] { return judgements_csv(judged); }}});
  if (was_interrupted()) throw Stopped("interrupted before every claim was checked");
  return passed ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action check_action() {
  return {.name = "check",
          .summary = "check a file of your own claims; exit 1 if any is false or unsettled",
          .order = 10,
          .examples = {"solve check my-claims.json",
                       "solve check my-claims.json --time 5 -o verdicts.csv"},
          .operand = Flag{"file", "FILE",
                          "a claim file ('-' is standard input); --time is for each solve"},
          .run = check,
          .formats = {".csv"}};
}

}  // namespace solve::tools
