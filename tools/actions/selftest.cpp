#include <fmt/format.h>

#include "solver/conformance/suite.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

std::string selftest_text(const Json& result) {
  std::string text;
  for (const Json& check : result["checks"]) {
    text += fmt::format("{:9}{}\n",
                        check["status"] == "failed" ? "FAILED" : scalar_text(check["status"]),
                        scalar_text(check["name"]));
    if (check.contains("detail")) text += wrapped(scalar_text(check["detail"]), 11);
  }
  return text + rules_text(result);
}

Exit selftest(Request& request) {
  using Status = ConformanceCheck::Status;
  ConformanceSettings settings;
  settings.seed = request.arguments().integer("seed", 0, INT64_MAX).value_or(settings.seed);
  settings.games =
      static_cast<int>(request.arguments().integer("games", 1, 100'000).value_or(settings.games));
  const auto game = request.game().make(rules_in_force(request));
  Json result = new_result(game->info(), game->rules());
  put_engine(result, "conformance");
  result["passed"] = true;
  for (const ConformanceCheck& check : check_conformance(*game, settings, request.budget())) {
    Json& json = result["checks"].emplace_back(Json{{"name", check.name}});
    json["status"] = check.status == Status::passed   ? "passed"
                     : check.status == Status::failed ? "failed"
                                                      : "skipped";
    if (!check.detail.empty()) json["detail"] = check.detail;
    if (check.status == Status::failed) result["passed"] = false;
  }
  const bool passed = result["passed"];
  request.answer(std::move(result), selftest_text);
  return passed ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action selftest_action() {
  const ConformanceSettings defaults;
  return {
      .name = "selftest",
      .summary = "check the game's code against the engine's contracts",
      .rank = 95,
      .examples = {"solve GAME selftest"},
      .flags = {{"games", "N", with_default("random games to take positions from", defaults.games)},
                {"seed", "N", with_default("the seed of those games", defaults.seed)},
                load_flag()},
      .applies = is_two_player,
      .run = selftest};
}

}  // namespace solve::tools
