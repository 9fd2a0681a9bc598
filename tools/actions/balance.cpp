#include "solver/base/memory.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/play/playable.hpp"
#include "tools/views/balance_view.hpp"

namespace solve::tools {
namespace {

Exit answer_with_balance(Request& request, const BalanceResult& result, Json json) {
  request.answer(std::move(json), [&] { return balance_text(result); },
                 {{".csv", [&] { return balance_csv(result); }}});
  return Exit::answered;
}

std::optional<odds::Interval> odds_within(const OddsQuestion& question, const Budget& budget) {
  try {
    return with_shortage_reported([&] {
      odds::OddsSolver solver(*question.game, question.root, {}, budget);
      return solver.is_complete() ? std::optional(solver.odds_of(question.root).odds)
                                  : std::nullopt;
    });
  } catch (const ResourceError&) {
    return std::nullopt;
  }
}

Exit judge_balance_with_chance(Request& request, const BalanceSettings& settings) {
  const OddsQuestion question = question_for_two(request, request.rules(), "balance");
  const Budget budget = timed_for_balance(request.budget(), settings);
  const auto odds = request.arguments().has("no-proof")
                        ? std::nullopt
                        : odds_within(question, budget_for_the_value(budget));
  BalanceResult result = balance_result(*question.game, question.root, settings, budget);
  Json json = balance_json(result);
  if (odds) {
    result.proved_chance = odds_text(*odds, question.game->traits());
    put_odds(json, *odds, question.game->traits());
  }
  return answer_with_balance(request, result, std::move(json));
}

Exit judge_balance(Request& request) {
  const BalanceSettings settings = balance_settings(request.arguments());
  if (!is_two_player(request.game())) return judge_balance_with_chance(request, settings);
  const Study study(request);
  const Budget budget = timed_for_balance(request.budget(), settings);
  std::optional<Verdict> proved;
  if (!request.arguments().has("no-proof")) {
    const Budget for_value = budget_for_the_value(budget);
    proved = study.solver().ask(study.root(), {.value_only = true}, for_value, {false}).verdict;
  }
  BalanceResult result = balance_result(study, settings, budget);
  result.proved = proved;
  return answer_with_balance(request, result, balance_json(result));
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
          .applies = is_playable,
          .run = judge_balance,
          .formats = {".csv"}};
}

}  // namespace solve::tools
