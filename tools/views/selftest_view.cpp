#include "tools/views/selftest_view.hpp"

#include <array>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

const char* check_status(const ConformanceCheck& check) {
  constexpr std::array names = {"passed", "failed", "skipped"};
  return names[static_cast<int>(check.status)];
}

}  // namespace

Json selftest_json(const SelftestResult& result) {
  Json json = new_result(result.game.info(), result.game.rules());
  put_engine(json, "conformance");
  json["passed"] = result.passed();
  for (const ConformanceCheck& check : result.checks) {
    Json& one = json["checks"].emplace_back(Json{{"name", check.name}});
    one["status"] = check_status(check);
    if (!check.detail.empty()) one["detail"] = check.detail;
  }
  return json;
}

std::string selftest_text(const SelftestResult& result) {
  std::string text;
  for (const ConformanceCheck& check : result.checks) {
    const bool failed = check.status == ConformanceCheck::Status::failed;
    text += fmt::format("{:9}{}\n", failed ? "FAILED" : check_status(check), check.name);
    if (!check.detail.empty()) text += wrapped(printable(check.detail), 11);
  }
  return text + rules_text(result.game.rules());
}

std::string selftest_csv(const SelftestResult& result) {
  std::string csv = csv_row({"check", "status", "detail", "rules"});
  for (const ConformanceCheck& check : result.checks) {
    csv += csv_row({check.name, check_status(check), check.detail, rules_cell(result.game)});
  }
  return csv;
}

}  // namespace solve::tools
