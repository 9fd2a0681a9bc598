// The result of `balance`, and its part in other results.
#pragma once

#include "solver/analysis/balance/balance.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

/// Without --time or --effort.
inline constexpr int seconds_for_balance = 60;
/// Where the value is wanted too, it gets so much of the time, and comes first.
inline constexpr double share_for_the_value = 0.15;

struct BalanceResult {
  PlayedGame game;
  State position;
  Balance balance;
  /// Nothing unless a proof was tried.
  std::optional<Verdict> proved{};
  /// With chance: the proved winning chance of the player to move, as text.
  std::optional<std::string> proved_chance{};
};

Flag effort_flag();
/// For `sweep`.
Flag balance_switch();
/// `effort`, `games`, `seed` and `max-plies`.
Flags balance_flags();
BalanceSettings balance_settings(const Arguments& arguments);
/// With the default time, unless the budget or the settings already bound the work.
Budget timed_for_balance(const Budget& budget, const BalanceSettings& settings);
/// The value's share of the budget's time, or of the default time.
Budget budget_for_the_value(const Budget& budget);

/// Plays from the study's root, in the memory that its tables leave. Throws Inapplicable if the
/// game is over there.
BalanceResult balance_result(const Study& study, const BalanceSettings& settings,
                             const Budget& budget);
BalanceResult balance_result(const PlayedGame& game, const State& root,
                             const BalanceSettings& settings, const Budget& budget);

/// The plain command's question. An answer without a value comes with a verdict on balance, unless
/// only a search was asked for, or the time is too short.
std::pair<Answer, std::optional<Balance>> answer_or_balance(const Study& study, Wanted wanted);

/// Every move's value and, where no move is proved best, the strong player's choice.
std::pair<Answer, std::optional<Recommendation>> moves_and_recommendation(const Study& study);

}  // namespace solve::tools
