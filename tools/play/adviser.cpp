#include "tools/play/adviser.hpp"

#include <algorithm>

namespace solve::tools {
namespace {

/// Chooses among the moves that a search could not tell apart.
constexpr Player guesser = {.kind = Player::Kind::mcts, .effort = 1000};
/// The rest of a move's time and memory is the guesser's.
constexpr double share_for_proofs = 0.875;

}  // namespace

Budget Adviser::proving_budget() const {
  Budget budget = request_.fresh_budget().share(share_for_proofs);
  budget.memory = static_cast<std::uint64_t>(static_cast<double>(budget.memory) * share_for_proofs);
  return budget;
}

Oracle& Adviser::oracle() {
  return has_table() ? study_.table(study_.root()) : study_.solver().searcher(proving_budget());
}

bool Adviser::has_table() {
  return study_.solver().worthwhile_table(study_.root(), request_.fresh_budget()) != nullptr;
}

Budget Adviser::thinking_budget() const {
  return study_.solver().search_budget(study_.question(), proving_budget());
}

Verdict Adviser::verdict(const State& state, const Budget& budget) {
  if (const auto result = study_.game().result(state)) return Verdict::of(Outcome::of(*result, 0));
  const Verdict found =
      oracle().evaluate(state, {.value_only = true, .depth = study_.question().depth}, budget);
  if (!found.value()) proved_all_ = false;
  return found;
}

std::vector<ScoredMove> Adviser::scored_moves(const State& state) {
  Oracle& source = oracle();
  Scoring scoring = score(study_.game(), source, state, {.depth = study_.question().depth},
                          {.line = false, .moves = true}, thinking_budget());
  if (!scoring.complete) proved_all_ = false;
  return std::move(scoring.moves);
}

bool Adviser::keep_best(const State& state, std::vector<Successor>& moves) {
  const std::vector<ScoredMove> scored = scored_moves(state);
  const Verdict& best = scored.front().verdict;
  const auto is_as_good = [&](const Verdict& other) {
    return other.at_least == best.at_least && other.at_most == best.at_most &&
           other.distance == best.distance;
  };
  std::erase_if(moves, [&](const Successor& move) {
    return std::ranges::none_of(scored, [&](const ScoredMove& one) {
      return one.move.next == move.next && one.move.turn == move.turn && is_as_good(one.verdict);
    });
  });
  return best.outcome().has_value();
}

NamedMove Adviser::choose(const Player& player, const State& state, Random& random) {
  const AnyGame& game = study_.game();
  std::vector<Successor> moves;
  game.successors(state, moves);
  Player chooser = player;
  Budget budget = request_.fresh_budget();
  if (player.kind == Player::Kind::perfect) {
    const bool any_will_do =
        moves.size() == 1 || random.chance(player.slip) || keep_best(state, moves);
    chooser = any_will_do ? Player() : guesser;
  }
  budget.memory -= std::min(budget.memory, study_.solver().held_bytes());
  const Player::Choice choice = chooser.choose_within(game, nullptr, moves, random, budget);
  if (!choice.at_full_strength) proved_all_ = false;
  const Successor& move = moves[choice.move];
  return {game.move_name(state, move.move), move.next, move.turn};
}

}  // namespace solve::tools
