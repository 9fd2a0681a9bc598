#include "solver/strategy/fact_prover.hpp"

#include <utility>

#include <fmt/format.h>

namespace solve {

bool FactProver::suits(const AnyGame& game, const State& state) {
  const auto facts = game.draw_facts();
  return facts && facts->cover(state);
}

void FactProver::prove(const AndOrNode& root, const Budget& budget, ProofSink* proof) {
  Budget quiet = budget;
  quiet.progress = {};
  leads_to_a_claim_.reset();
  if (proof != nullptr) proof->begin({.root = root, .goal = Goal::hold, .uses_facts = true});
  const auto next_step = [&](const AndOrNode& at) {
    if (checker_.steps() % 65'536 == 0) budget.report("steps of the proof", checker_.steps(), 0);
    if (proof == nullptr) return step_at(at, quiet);
    const std::optional<ProofStep> earlier = proof->earlier_step();
    const ProofStep step = earlier ? *earlier : step_at(at, quiet);
    proof->add(step);
    return step;
  };
  checker_.check(root, next_step, budget);
}

ProofStep FactProver::step_at(const AndOrNode& at, const Budget& budget) {
  using Kind = ProofStep::Kind;
  const std::optional<bool> has_claim = std::exchange(leads_to_a_claim_, std::nullopt);
  if (checker_.facts().sure_hold(at)) return {Kind::finished};
  if (game_.result(at.state))
    throw Contradiction(fmt::format("the strategy loses at '{}'", game_.format(at.state)));
  if (has_claim ? *has_claim : checker_.has_claim(at)) return {Kind::claimed};
  if (!at.our_turn) return {Kind::replies};
  return {Kind::move, static_cast<std::uint32_t>(move_at(at, budget))};
}

// A move that needs no further proof comes before any that the oracle knows.
std::size_t FactProver::move_at(const AndOrNode& at, const Budget& budget) {
  game_.successors(at.state, moves_);
  options_.clear();
  for (const Successor& move : moves_) {
    if (checker_.facts().sure_hold(options_.emplace_back(at.after(move))))
      return options_.size() - 1;
  }
  for (std::size_t index = 0; index < options_.size(); ++index) {
    leads_to_a_claim_ = !game_.result(options_[index].state) && checker_.has_claim(options_[index]);
    if (leads_to_a_claim_ == true) return index;
  }
  if (options_.size() == 1) return 0;
  if (const auto index = oracle_.one_that_reaches(options_, Goal::hold, budget)) return *index;
  budget.check();
  throw Contradiction(fmt::format("no move holds at '{}'", game_.format(at.state)));
}

}  // namespace solve
