#include "solver/proofs/fact_checker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/proofs/proof_file.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// Part of the format: a position is claimed if its proof has so many steps, its own included.
constexpr std::uint64_t least_claimed_steps = 4;

}  // namespace

void FactChecker::check(const AndOrNode& root, const Steps& next_step, const Budget& budget) {
  if (!facts_->cover(root.state)) refuse(root, "the game's facts do not apply here");
  next_step_ = &next_step;
  budget_ = &budget;
  follow(root, 0);
}

auto FactChecker::follow(const AndOrNode& at, std::size_t depth) -> Needs {
  const std::uint64_t steps_before = steps_++;
  if (steps_ % 4096 == 0) {
    budget_->check();
    if (bytes() > budget_->memory) {
      throw ResourceError(
          fmt::format("this proof needs more --memory: it ran out at step {}", grouped(steps_)));
    }
  }
  const ProofStep step = (*next_step_)(at);
  if (step.claim) refuse(at, "with facts, no step makes a claim of its own");
  const std::optional<Needs> sure = facts_->sure_hold(at);
  if (sure.has_value() != (step.kind == ProofStep::Kind::finished))
    refuse(at, sure ? "the proof plays on after a sure hold" : "no fact makes this a sure hold");
  if (sure) return *sure;
  if (game_.result(at.state)) refuse(at, "the game ends here, and not as the proof needs");
  if (step.kind == ProofStep::Kind::claimed) {
    const Needs* needs = claim_for(at);
    if (needs == nullptr) refuse(at, "no earlier step claims this position");
    return *needs;
  }
  const Needs needs = follow_moves(at, step, depth);
  if (!facts_->are_met(needs, at)) refuse(at, "its proof needs more than the position has");
  if (steps_ - steps_before >= least_claimed_steps) claim(at, needs);
  return needs;
}

auto FactChecker::follow_moves(const AndOrNode& at, const ProofStep& step, std::size_t depth)
    -> Needs {
  if (moves_.size() == depth) moves_.emplace_back();
  game_.successors(at.state, moves_[depth]);
  std::span<const Successor> moves = moves_[depth];
  if (at.our_turn) {
    if (step.kind != ProofStep::Kind::move || step.number >= moves.size())
      refuse(at, "no legal move is given");
    moves = moves.subspan(step.number, 1);
  } else if (step.kind != ProofStep::Kind::replies) {
    refuse(at, "the proof does not answer the opponent's moves");
  }
  Needs most{};
  for (const Successor& move : moves) {
    const AndOrNode next = at.after(move);
    const Needs own = facts_->needs_before(at, next, follow(next, depth + 1));
    for (std::size_t i = 0; i < most.size(); ++i) most[i] = std::max(most[i], own[i]);
  }
  return most;
}

auto FactChecker::claim_for(const AndOrNode& at) const -> const Needs* {
  const Key key = facts_->key(at);
  const Map& part = claims_[part_of(key)];
  const auto found = part.find(key);
  return found != part.end() && facts_->are_met(found->second, at) ? &found->second : nullptr;
}

void FactChecker::claim(const AndOrNode& at, const Needs& needs) {
  const Key key = facts_->key(at);
  Needs& least = claims_[part_of(key)].try_emplace(key, needs).first->second;
  for (std::size_t i = 0; i < least.size(); ++i) least[i] = std::min(least[i], needs[i]);
}

std::uint64_t FactChecker::claims() const {
  std::uint64_t count = 0;
  for (const Map& part : claims_) count += part.size();
  return count;
}

std::uint64_t FactChecker::bytes() const {
  std::uint64_t slots = 0;
  for (const Map& part : claims_) slots += part.bucket_count();
  // A few parts may double before the next look.
  return (slots + slots / 16) * (sizeof(Map::value_type) + 1);
}

void FactChecker::refuse(const AndOrNode& at, std::string_view fault) const {
  throw BadProof(fmt::format("at {}: {}", in_quotes(game_.format(at.state)), fault));
}

}  // namespace solve
