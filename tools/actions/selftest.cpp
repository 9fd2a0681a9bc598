#include "solver/conformance/suite.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/views/selftest_view.hpp"

namespace solve::tools {
namespace {

Exit selftest(Request& request) {
  ConformanceSettings settings;
  settings.seed = request.arguments().integer("seed", 0, INT64_MAX).value_or(settings.seed);
  settings.games =
      static_cast<int>(request.arguments().integer("games", 1, 100'000).value_or(settings.games));
  const auto game = request.game().make(rules_in_force(request));
  const SelftestResult result{*game, check_conformance(*game, settings, request.budget())};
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
