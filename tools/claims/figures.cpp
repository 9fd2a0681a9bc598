#include "tools/claims/figures.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/odds/odds_solver.hpp"
#include "tools/results/balance_result.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

using Kind = Quantity::Kind;
using Status = Figure::Status;

std::string name_of(const ClaimTarget& target, const Flags& flags) {
  std::string name = target.game->info.name + ' ' + target.rules.as_flags();
  for (const Flag& flag : flags) {
    name += fmt::format("\n{}={}", flag.name, fmt::join(target.arguments.texts(flag.name), ","));
  }
  return name;
}

std::string full_name_of(const ClaimTarget& target) {
  return name_of(target, engine_flags() + position_flags() + playtester_of(*target.game).flags +
                             Flags{effort_flag()});
}

void set_exactly(Figure& figure, double number) { figure.set(Status::bounded, number, number); }

}  // namespace

Figure Figures::of(const Quantity& quantity, const ClaimTarget& target) {
  const std::string name =
      fmt::format("{}\n{} {} {} {}", full_name_of(target), target.move.value_or(""),
                  static_cast<int>(quantity.kind), quantity.name, quantity.slip.value_or(-1));
  if (known_.contains(name)) return known_[name];
  Figure figure{.evidence = {target.game->info.name, target.rules}};
  try {
    if (was_interrupted()) throw Budget::interruption();
    if (quantity.kind == Kind::estimate) {
      estimate(quantity, target, figure);
    } else if (quantity.kind == Kind::odds) {
      bound_odds(quantity, target, figure);
    } else if (quantity.kind == Kind::balance) {
      balance(target, figure);
    } else if (quantity.kind == Kind::measure) {
      measure(quantity, target, figure);
    } else {
      prove(quantity, target, figure);
    }
  } catch (const ResourceError& error) {
    figure.evidence.obstacle = error.what();
  } catch (const std::bad_alloc& failure) {
    figure.evidence.obstacle = out_of_memory(failure).what();
  }
  return known_[name] = figure;
}

const Study& Figures::study_for(const ClaimTarget& target) {
  const std::string name = name_of(target, engine_flags());
  if (name != study_name_) {
    study_.reset();
    study_name_.clear();
    study_ = std::make_unique<Study>(*target.game, target.rules, target.arguments, fresh_budget_());
    study_name_ = name;
  }
  return *study_;
}

void Figures::prove(const Quantity& quantity, const ClaimTarget& target, Figure& figure) {
  const Study& study = study_for(target);
  const State root = study.position_in(target.arguments);
  Evidence& evidence = figure.evidence;
  evidence.position = study.game().format(root);
  Question question{quantity.kind == Kind::value, study.question().depth};
  std::vector<NamedMove> line;
  if (target.move) {
    evidence.move = line.emplace_back(typed_move(study.game(), root, *target.move)).name;
    // The claimed move itself uses up one ply of the depth.
    if (question.depth) question.depth = std::max(*question.depth - 1, 0);
  }
  const Answer answer =
      study.solver().ask(line.empty() ? root : line[0].next, question, fresh_budget_());
  const Verdict verdict = line.empty() ? answer.verdict : answer.verdict.for_mover(line[0].turn);
  line.insert(line.end(), answer.line.begin(), answer.line.end());
  evidence.verdict = verdict;
  evidence.line = names_of(line);
  evidence.entry = target.game;

  if (quantity.kind == Kind::value) {
    figure.set(Status::bounded, static_cast<double>(verdict.at_least),
               static_cast<double>(verdict.at_most));
  } else if (verdict.distance) {
    set_exactly(figure, *verdict.distance);
  } else if (verdict.value() == Value::draw) {
    figure.status = Status::absent;
  } else {
    figure.set(verdict.value() ? Status::bounded : Status::bounded_if_it_exists,
               verdict.no_result_within.value_or(-1) + 1.0,
               std::numeric_limits<double>::infinity());
  }
}

void Figures::measure(const Quantity& quantity, const ClaimTarget& target, Figure& figure) {
  const Study& study = study_for(target);
  const State root = study.position_in(target.arguments);
  figure.evidence.position = study.game().format(root);
  Measurer measurer(study.solver(), root, {.depth = study.question().depth}, fresh_budget_());
  try {
    const Amount amount = measure_named(quantity.name).of(measurer, quantity.slip.value_or(0));
    figure.evidence.amount = amount;
    std::visit(
        [&]<class Number>(const Number& number) {
          if constexpr (std::is_scalar_v<Number>) set_exactly(figure, static_cast<double>(number));
        },
        amount);
  } catch (const InputError& reason) {
    figure.evidence.obstacle = reason.what();
  }
}

void Figures::bound_odds(const Quantity& quantity, const ClaimTarget& target, Figure& figure) {
  study_.reset();
  study_name_.clear();
  const auto game = target.game->make_with_chance(target.rules);
  const State root = odds_root(*game, target);
  figure.evidence.position = game->format(root);
  if (quantity.name != odds::key_of(game->traits().goal)) {
    figure.evidence.obstacle = "under these rules, the game has another goal";
    return;
  }
  const auto [low, high] = odds::OddsSolver(*game, root, {}, fresh_budget_()).odds_of(root).odds;
  if (std::isfinite(low) && std::isfinite(high)) {
    figure.set(Status::bounded, low, high);
    figure.evidence.bounds = {low, high};
  } else {
    figure.evidence.obstacle =
        low == odds::infinity ? "no way to play is sure to win" : "the time ran out";
    if (low == odds::infinity) figure.status = Status::absent;
  }
}

void Figures::balance(const ClaimTarget& target, Figure& figure) {
  constexpr int default_effort = 64;
  study_.reset();
  study_name_.clear();
  const Budget budget = fresh_budget_();
  std::optional<Study> study;
  std::unique_ptr<odds::ChanceGame> with_chance;
  if (is_two_player(*target.game)) {
    study.emplace(*target.game, target.rules, target.arguments, budget);
  } else {
    with_chance = target.game->make_with_chance(target.rules);
  }
  const PlayedGame game = study ? PlayedGame(study->game()) : PlayedGame(*with_chance);
  const State root = study ? study->root() : odds_root(*with_chance, target);
  figure.evidence.position = game.format(root);
  if (game.result(root) || (with_chance && with_chance->traits().is_for_one)) {
    figure.evidence.obstacle = game.result(root) ? "the game is over" : "the game has one player";
    return;
  }
  BalanceSettings settings = balance_settings(target.arguments);
  settings.effort = settings.effort.value_or(default_effort);
  settings.ladder_only = true;
  const Balance found = estimate_balance(game, root, settings, budget);
  // A ruling must not depend on how many games the clock allowed.
  if (!found.complete) budget.check();
  figure.evidence.balance = solve::name_of(found.verdict);
  figure.evidence.estimate = found.ladder.back().advantage;
  if (found.verdict != Favour::unclear) set_exactly(figure, static_cast<double>(found.verdict));
}

void Figures::estimate(const Quantity& quantity, const ClaimTarget& target, Figure& figure) {
  const std::string name = full_name_of(target);
  if (!playtests_.contains(name)) {
    study_.reset();
    study_name_.clear();
    const Budget budget = fresh_budget_();
    PlaytestResult played = playtester_of(*target.game).run(target.rules, target.arguments, budget);
    // A ruling must not depend on how many games the clock allowed.
    if (!played.complete) budget.check();
    playtests_.emplace(name, std::move(played.figures));
  }
  figure.evidence.obstacle = "the playtest gave no such figure";
  for (const auto& [own, estimate] : playtests_[name]) {
    if (own != quantity.name) continue;
    figure.set(Status::bounded, estimate.low, estimate.high);
    figure.evidence.estimate = estimate;
  }
}

}  // namespace solve::tools
