#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/views/balance_view.hpp"

namespace solve::tools {
namespace {

Exit judge_balance(Request& request) {
  const BalanceSettings settings = balance_settings(request.arguments());
  const Study study(request);
  const Budget budget = timed_for_balance(request.budget(), settings);
  std::optional<Verdict> proved;
  if (!request.arguments().has("no-proof")) {
    const Budget for_value =
        (budget.deadline ? budget : budget.within(seconds_for_balance)).share(share_for_the_value);
    proved = study.solver().ask(study.root(), {.value_only = true}, for_value, {false}).verdict;
  }
  BalanceResult result = balance_result(study, settings, budget);
  result.proved = proved;
  request.answer(balance_json(result), [&] { return balance_text(result); },
                 {{".csv", [&] { return balance_csv(result); }}});
  return Exit::answered;
}

}  // namespace

Action balance_action() {
  const Flag no_proof = {
      .name = "no-proof", .value = "", .help = "spend no time on proving who wins", .yields = true};
  return {.name = "balance",
          .summary = "is it fair, drawish, long, deep? Estimates, in a minute, at any size",
          .order = 15,
          .examples = {"solve GAME balance", "solve GAME balance --time 600 --json"},
          .flags = balance_flags() + Flags{no_proof} + position_flags(),
          .applies = is_two_player,
          .run = judge_balance,
          .formats = {".csv"}};
}

}  // namespace solve::tools
