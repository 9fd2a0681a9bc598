#include "tools/play/odds_computer.hpp"

#include <algorithm>
#include <numeric>

#include "solver/base/memory.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/play/odds_game.hpp"

namespace solve::tools {
namespace {

/// As long as a person will wait, once, for best play and for hints that are proved.
constexpr double seconds_to_solve = 15;
constexpr double memory_share_for_odds = 0.75;
/// Without --time.
constexpr double seconds_to_guess = 2;
constexpr int guesser_effort = 1000;

}  // namespace

ChoiceOdds choice_odds(const odds::PositionOdds& position, const PlayState& state) {
  ChoiceOdds found;
  if (!state.thrown) {
    for (const odds::NamedChoice& choice : position.choices) found.odds.push_back(choice.odds);
    found.best = position.best.value();
    return found;
  }
  const odds::NamedOutcome& outcome =
      position.choices[state.thrown->choice].outcomes[state.thrown->outcome];
  for (const odds::NamedBranch& move : outcome.moves) found.odds.push_back(move.odds);
  found.best = outcome.best;
  return found;
}

bool OddsComputer::has_table() {
  if (std::exchange(has_tried_to_solve_, true)) return solver_ != nullptr;
  const odds::OddsSettings& settings = question_.settings;
  const bool is_demanded = settings.save_path || settings.load_path;
  Budget budget = fresh_budget_().portion(is_demanded ? 1 : memory_share_for_odds);
  if (!has_time_limit_ || settings.load_path) budget.deadline.reset();
  if (!has_time_limit_ && !is_demanded) budget = budget.within(seconds_to_solve);
  try {
    with_shortage_reported([&] {
      solver_ = std::make_unique<odds::OddsSolver>(game(), question_.root, settings, budget);
    });
  } catch (const ResourceError&) {
    if (is_demanded) throw;
  }
  if (solver_ && !solver_->is_complete()) solver_.reset();
  return solver_ != nullptr;
}

std::vector<PlayChoice> OddsComputer::choices(const PlayState& state) const {
  return play_choices(odds::named_choices(game(), state.position), state);
}

std::optional<ChoiceOdds> OddsComputer::proved_odds(const PlayState& state) {
  if (!has_table()) return std::nullopt;
  // The strategy may need a little work, which is never in vain, and so has no time limit.
  solver_->renew({.memory = fresh_budget_().memory});
  const odds::PositionOdds position = solver_->odds_of(state.position);
  if (!position.best) return std::nullopt;
  return choice_odds(position, state);
}

ChanceOpponent::Guess OddsComputer::guess(const Player& player, const PlayState& state,
                                          Random& random) {
  if (!opponent_) opponent_.emplace(game(), question_.root);
  Budget budget = fresh_budget_();
  if (!budget.deadline) budget = budget.within(seconds_to_guess);
  // The rest may be a solver's.
  budget = budget.portion(1 - memory_share_for_odds);
  if (!state.thrown) return opponent_->choice(player, state.position, random, budget);
  return opponent_->move(player, state.position, state.thrown->choice, state.thrown->outcome,
                         random, budget);
}

Computer::Reply OddsComputer::reply(const Player& player, const History& history, Random& random) {
  const std::vector<PlayChoice> all = choices(history.now());
  if (all.size() == 1 || random.chance(player.slip)) return {random.pick(all).name};
  const bool is_perfect = player.kind == Player::Kind::perfect;
  if (const auto proved = is_perfect ? proved_odds(history.now()) : std::nullopt) {
    return {all[proved->best].name};
  }
  const Player guesser = is_perfect ? Player{Player::Kind::strong, guesser_effort} : player;
  return {all[guess(guesser, history.now(), random).index].name, is_perfect};
}

Hints OddsComputer::hints(const History& history) {
  const odds::GameTraits& traits = game().traits();
  const std::vector<PlayChoice> all = choices(history.now());
  const std::optional<ChoiceOdds> proved = proved_odds(history.now());
  Hints hints{.rows = {{"move", odds_heading(traits), ""}}};
  if (!proved) {
    for (const PlayChoice& choice : all) {
      put_verdict(hints.moves.emplace_back(Json{{"move", choice.name}}), {});
      hints.rows.push_back({choice.name, "unknown", ""});
    }
    if (traits.is_for_one || all.size() == 1) return hints;
    Random random(0);
    const auto found = guess({Player::Kind::strong, guesser_effort}, history.now(), random);
    if (found.points) hints.guess = {all[found.index].name, *found.points};
    return hints;
  }
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(
        index != proved->best,
        odds::mistake_cost(proved->odds[index], proved->odds[proved->best], traits.goal).low);
  });
  for (const std::size_t index : order) {
    const bool is_best = index == proved->best;
    put_odds(hints.moves.emplace_back(Json{{"move", all[index].name}, {"best", is_best}}),
             proved->odds[index], traits);
    hints.rows.push_back(
        {all[index].name, odds_text(proved->odds[index], traits), is_best ? "best" : ""});
  }
  return hints;
}

void OddsComputer::review(Record& record) {
  const History& history = record.history;
  const auto cost = [&](const Mistake& mistake) {
    return odds::mistake_cost(mistake.to, mistake.from, game().traits().goal).low;
  };
  std::vector<Mistake> mistakes;
  for (std::size_t step = 0; step < history.steps.size(); ++step) {
    const std::vector<PlayChoice> all = choices(history.after(step));
    if (all.size() == 1) continue;
    const std::optional<ChoiceOdds> proved = proved_odds(history.after(step));
    if (!proved) {
      record.unproved_plies = history.line().size();
      return;
    }
    std::size_t made = 0;
    while (!step_named({&all[made], 1}, history.steps[step].name)) ++made;
    Mistake mistake{step, all[made].name, all[proved->best].name, proved->odds[proved->best],
                    proved->odds[made]};
    if (cost(mistake) > 0) mistakes.push_back(std::move(mistake));
  }
  std::ranges::stable_sort(mistakes, std::greater(), cost);
  record.mistakes = std::move(mistakes);
  record.complete = true;
}

}  // namespace solve::tools
