#include "tools/results/balance_result.hpp"

#include <algorithm>

#include "solver/analysis/strong/random_play.hpp"
#include "solver/base/memory.hpp"
#include "solver/model/score.hpp"
#include "tools/results/playtest_result.hpp"

namespace solve::tools {
namespace {

/// Under --time, what the search leaves for an estimate.
constexpr double share_for_an_estimate = 0.1;

/// An estimate is an extra, so a shortage must not cost the user what is already proved.
template <class Work>
auto if_affordable(const Work& work) -> std::optional<decltype(work())> {
  try {
    return with_shortage_reported(work);
  } catch (const ResourceError&) {
    return std::nullopt;
  }
}

/// Later positions may be puzzles, with a win that is deep and yet within reach.
bool starts_a_vast_game(const Study& study) {
  if (!study.starts_at_the_start() || study.game().shelter()) return false;
  return if_affordable(
             [&] { return is_vast(study.game(), study.root(), study.budget().share(0.1)); })
      .value_or(false);
}

std::optional<Balance> closing_balance(const Study& study, const Budget& budget) {
  return if_affordable(
      [&] { return balance_result(study, {.ladder_only = true}, budget).balance; });
}

/// A game that is too long for the search has ended it at once, and its games would not end either.
bool calls_for_an_estimate(const Answer& answer) {
  return !answer.verdict.value() && answer.verdict.no_result_within != search::max_horizon;
}

/// It tries a full solve with the whole budget, since a share would cut that short for nothing. A
/// value alone is left to Solver::ask, which may find it sooner by a search.
bool wants_only_proofs(const Study& study) {
  return study.insists_on_search() ||
         (!study.question().value_only && study.lease({}).table != nullptr);
}

}  // namespace

Flag effort_flag() {
  return {.name = "effort",
          .value = "N",
          .help =
              "the strongest player is strong:N, and one seed then gives one result (default: "
              "as strong as the time allows)",
          .yields = true};
}

Flag balance_switch() {
  return {.name = "balance",
          .value = "",
          .help = "judge each variant as `balance` does, in place of a playtest",
          .yields = true};
}

Flags balance_flags() {
  return {effort_flag(),
          {"games", "N",
           fmt::format("games of the strongest player against itself (default: as many as the time "
                       "allows, or {} with --effort)",
                       BalanceSettings::default_games)},
          {"seed", "N", with_default("the seed of every game", BalanceSettings().seed)},
          {"max-plies", "N",
           "cut a game off after this many plies (default: 200, or more with chance or if random "
           "games are long)"}};
}

BalanceSettings balance_settings(const Arguments& arguments) {
  const Match match = match_from(arguments);
  BalanceSettings settings{match.seed, arguments.integer("effort", 1, Player::most_playouts)};
  if (arguments.has("games")) settings.games = match.games;
  if (arguments.has("max-plies")) settings.max_plies = match.max_plies;
  return settings;
}

Budget timed_for_balance(const Budget& budget, const BalanceSettings& settings) {
  return budget.deadline || settings.effort ? budget : budget.within(seconds_for_balance);
}

Budget budget_for_the_value(const Budget& budget) {
  return (budget.deadline ? budget : budget.within(seconds_for_balance)).share(share_for_the_value);
}

BalanceResult balance_result(const Study& study, const BalanceSettings& settings,
                             const Budget& budget) {
  const Lease lease = study.solver().lease(study.root(), budget, {FullSolve::never});
  return balance_result(study.game(), study.root(), settings, lease.budget);
}

BalanceResult balance_result(const PlayedGame& game, const State& root,
                             const BalanceSettings& settings, const Budget& budget) {
  if (game.result(root))
    throw Inapplicable("the game is over in this position, so there is no balance to judge");
  return {game, root, estimate_balance(game, root, settings, budget)};
}

std::pair<Answer, std::optional<Balance>> answer_or_balance(const Study& study, Wanted wanted) {
  constexpr double seconds_for_an_estimate = 20;
  // The rest of the time would take the search no more than so many plies further.
  constexpr int further_plies = 6;
  if (wants_only_proofs(study)) return {study.ask(wanted), std::nullopt};
  const Budget& whole = study.budget();
  const auto ask = [&](const Budget& budget) {
    return study.solver().ask(study.root(), study.question(), budget, wanted);
  };
  const auto for_estimate = [&](double share) {
    return whole.deadline ? whole.share(share) : whole.within(seconds_for_an_estimate);
  };
  if (!starts_a_vast_game(study)) {
    Answer answer = ask(whole.share(1 - share_for_an_estimate));
    if (calls_for_an_estimate(answer))
      return {std::move(answer), closing_balance(study, for_estimate(1))};
    return {answer.complete || !whole.deadline ? std::move(answer) : ask(whole), std::nullopt};
  }
  constexpr auto usual_seconds = static_cast<int>(SearchTime::for_a_position);
  Answer answer = ask((whole.deadline ? whole : whole.within(usual_seconds)).share(1.0 / 6));
  std::optional<Balance> balance;
  if (calls_for_an_estimate(answer)) balance = closing_balance(study, for_estimate(0.5));
  // If even the shortest of the strong players' games is out of reach, a proof is hopeless.
  const bool is_hopeless =
      balance && balance->ladder.back().shortest.value_or(balance->max_plies) >
                     answer.verdict.no_result_within.value_or(0) + further_plies;
  if (!is_hopeless && !answer.complete && !whole.expired()) {
    Answer later = ask(whole);
    // The estimate took the search's memory, so the second search began afresh.
    if (later.verdict.value() || (!answer.verdict.value() && later.verdict.no_result_within >=
                                                                 answer.verdict.no_result_within)) {
      answer = std::move(later);
    }
  }
  if (answer.verdict.value()) balance.reset();
  return {std::move(answer), std::move(balance)};
}

std::pair<Answer, std::optional<Recommendation>> moves_and_recommendation(const Study& study) {
  constexpr double seconds_to_recommend = 10;
  const Wanted wanted{.moves = true};
  if (wants_only_proofs(study)) return {study.ask(wanted), std::nullopt};
  const Budget& whole = study.budget();
  const auto ask = [&](const Budget& budget) {
    return study.solver().ask(study.root(), study.question(), budget, wanted);
  };
  Answer answer = ask(whole.share(1 - share_for_an_estimate));
  if (!calls_for_an_estimate(answer) || answer.moves.empty())
    return {answer.complete || !whole.deadline ? std::move(answer) : ask(whole), std::nullopt};
  std::vector<std::string> candidates;
  for (const auto& [move, verdict] : answer.moves) {
    const Verdict& best = answer.moves.front().verdict;
    if (verdict.at_least == best.at_least && verdict.at_most == best.at_most)
      candidates.push_back(move.name);
  }
  auto recommendation = if_affordable([&] {
    const Budget budget = study.lease({FullSolve::never}).budget;
    return recommend(study.game(), study.root(), candidates,
                     budget.deadline ? budget : budget.within(seconds_to_recommend));
  });
  return {std::move(answer), std::move(recommendation)};
}

}  // namespace solve::tools
