#include "tools/play/adviser.hpp"

#include <algorithm>

#include "solver/model/score.hpp"

namespace solve::tools {
namespace {

/// Chooses among the moves that a search could not tell apart.
constexpr Player guesser = {.kind = Player::Kind::mcts, .effort = 1000};
/// The rest of a move's time and memory is the guesser's.
constexpr double share_for_proofs = 0.875;
/// Without --time. A proof in the first search settles the whole game, so that one gets longer.
constexpr double first_search_seconds = 10;
constexpr double later_search_seconds = 1;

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

std::vector<ScoredMove> Adviser::scored_moves(const State& state, const Budget& budget) {
  const Question question{.depth = study_.question().depth};
  const Budget timed = study_.solver().search_budget(question, budget);
  Scoring scoring =
      score(study_.game(), oracle(), state, question, {.line = false, .moves = true}, timed);
  if (study_.game().has_margin() && !question.depth && scoring.verdict.value()) {
    const BestPlay play = study_.solver().best_play(study_.root(), {}, budget);
    scoring.verdict.margin = play.margin(state, scoring.verdict.at_least, timed);
    add_move_margins(play, state, scoring, timed);
  }
  if (!scoring.complete) proved_all_ = false;
  proofs_.learn(state, scoring.verdict);
  return std::move(scoring.moves);
}

// Keeping a promise costs no more than proving it did, so only --time cuts that short.
std::optional<NamedMove> Adviser::proved_move(const State& state, Random& random,
                                              const Budget& budget) {
  if (has_table() || study_.question().depth) return std::nullopt;
  const double seconds =
      std::exchange(has_searched_, true) ? later_search_seconds : first_search_seconds;
  Verdict found =
      oracle().evaluate(state, {}, budget.deadline ? budget.share(0.5) : budget.within(seconds));
  proofs_.learn(state, found);
  // Where play can loop, only a distance makes sure that the win comes nearer.
  const auto promise = proofs_.promise(state);
  if (promise && promise->is_win() && promise->distance() > search::max_horizon &&
      study_.game().can_loop() != false) {
    found = oracle().evaluate(state, {}, budget.share(0.5));
    proofs_.learn(state, found);
  }
  if (!found.outcome()) proved_all_ = false;
  return proofs_.keep_promise(oracle(), state, random, budget);
}

std::optional<NamedMove> Adviser::move_for_the_score(const State& state, Random& random) {
  if (!study_.game().has_margin() || study_.question().depth) return std::nullopt;
  const BestPlay play = study_.solver().best_play(study_.root(), {}, proving_budget());
  const Budget budget = study_.solver().search_budget({}, proving_budget().share(0.5));
  const Verdict verdict = play.verdict(state, {.value_only = true}, budget);
  proofs_.learn(state, verdict);
  const std::vector<NamedMove> moves = named_moves(study_.game(), state);
  for (const std::size_t index : shuffled_indices(moves.size(), random)) {
    const NamedMove& move = moves[index];
    if (play.is_best(state, verdict, move.next, move.turn, budget) != true) continue;
    proofs_.learn(move.next, Verdict::of(verdict.at_least).for_mover(move.turn));
    return move;
  }
  proved_all_ = false;
  return std::nullopt;
}

std::vector<ScoredMove> Adviser::hint(const State& state) {
  // A solve, if there is to be one, comes before the clock starts.
  has_table();
  const Budget budget = proving_budget();
  Random random(0);
  const std::optional<NamedMove> kept = proved_move(state, random, budget);
  std::vector<ScoredMove> moves = scored_moves(state, budget);
  if (!kept) return moves;
  const Value promised = proofs_.promise(state).value().value();
  const auto own =
      std::ranges::find(moves, kept->name, [](const ScoredMove& one) { return one.move.name; });
  own->verdict.at_least = std::max(own->verdict.at_least, promised);
  if (moves.front().verdict.at_least < promised) std::rotate(moves.begin(), own, own + 1);
  return moves;
}

std::pair<Verdict, Value> Adviser::keep_best(const State& state, std::vector<Successor>& moves,
                                             const Budget& budget) {
  const std::vector<ScoredMove> scored = scored_moves(state, budget);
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
  return {best, std::ranges::max(scored, {}, [](const ScoredMove& one) {
                  return one.verdict.at_most;
                }).verdict.at_most};
}

Adviser::Choice Adviser::choose(const Player& player, const State& state, Random& random) {
  const AnyGame& game = study_.game();
  std::vector<Successor> moves;
  game.successors(state, moves);
  const bool is_perfect = player.kind == Player::Kind::perfect;
  const bool seeks_the_best = is_perfect && moves.size() > 1 && !random.chance(player.slip);
  if (seeks_the_best) has_table();
  Budget budget = request_.fresh_budget();
  Player chooser = is_perfect ? Player() : player;
  bool is_guess = false;
  if (seeks_the_best) {
    const Budget proving = proving_budget();
    if (const auto best = move_for_the_score(state, random)) return {*best};
    if (const auto kept = proved_move(state, random, proving)) return {*kept};
    const auto [best, most] = keep_best(state, moves, proving);
    if (!best.outcome()) chooser = guesser;
    is_guess = !best.value() || best.at_least < most;
  }
  budget.memory -= std::min(budget.memory, study_.solver().held_bytes());
  const Player::Choice choice = chooser.choose_within(game, state, moves, random, budget);
  if (!choice.at_full_strength) proved_all_ = false;
  const Successor& move = moves[choice.move];
  return {{game.move_name(state, move.move), move.next, move.turn}, is_guess};
}

}  // namespace solve::tools
