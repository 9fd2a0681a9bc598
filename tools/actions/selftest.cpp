#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "solver/conformance/suite.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

struct SelftestResult {
  const AnyGame& game;
  std::vector<ConformanceCheck> checks;

  bool passed() const {
    return std::ranges::count(checks, ConformanceCheck::Status::failed,
                              &ConformanceCheck::status) == 0;
  }
};

const char* check_status(const ConformanceCheck& check) {
  constexpr std::array names = {"passed", "failed", "skipped"};
  return names[static_cast<int>(check.status)];
}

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

Exit selftest(Request& request) {
  ConformanceSettings settings;
  settings.seed = request.arguments().integer("seed", 0, INT64_MAX).value_or(settings.seed);
  settings.games =
      static_cast<int>(request.arguments().integer("games", 1, 100'000).value_or(settings.games));
  const auto game = request.game().make(rules_in_force(request));
  SelftestResult result{*game, check_conformance(*game, settings, request.budget())};
  if (const auto& check = request.game().own_check) {
    result.checks.push_back(check(game->rules(), request.budget()));
  }
  request.answer(selftest_json(result), [&] { return selftest_text(result); },
                 {{".csv", [&] { return selftest_csv(result); }}});
  return result.passed() ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action selftest_action() {
  const ConformanceSettings defaults;
  return {
      .name = "selftest",
      .summary = "check the game's code against the engine's contracts",
      .order = 95,
      .examples = {"solve GAME selftest"},
      .flags = {{"games", "N", with_default("random games to take positions from", defaults.games)},
                {"seed", "N", with_default("the seed of those games", defaults.seed)},
                load_flag()},
      .applies = is_two_player,
      .run = selftest,
      .formats = {".csv"}};
}

}  // namespace solve::tools
