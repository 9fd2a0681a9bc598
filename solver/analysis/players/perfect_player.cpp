#include "solver/analysis/players/perfect_player.hpp"

#include "solver/analysis/players/move_choice.hpp"
#include "solver/model/score.hpp"

namespace solve {
namespace {

/// The strong player who chooses among the moves that a search could not tell apart is trained for
/// this effort, so that the game soon starts, and then thinks so many times as hard.
constexpr int guesser_training = 100;
constexpr int guesser_thinking = 40;
/// The rest of a move's time is the guesser's, who gets more once it has been needed.
constexpr double time_share_for_proofs = 0.875;
constexpr double time_share_for_proofs_after_a_guess = 0.5;
/// Without --time. A proof in the first search settles the whole game, so that one gets longer.
constexpr double first_search_seconds = 10;
constexpr double later_search_seconds = 1;

/// Those of the moves that are proved no worse than the best one, which `scored` has first.
std::vector<std::size_t> as_good_as_the_best(std::span<const Successor> moves,
                                             const std::vector<ScoredMove>& scored) {
  const Verdict& best = scored.front().verdict;
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto is_it = [&](const ScoredMove& one) {
      return one.move.next == moves[index].next && one.move.turn == moves[index].turn &&
             one.verdict.at_least == best.at_least && one.verdict.at_most == best.at_most &&
             one.verdict.distance == best.distance;
    };
    if (std::ranges::any_of(scored, is_it)) indices.push_back(index);
  }
  return indices;
}

bool may_not_be_best(const std::vector<ScoredMove>& scored) {
  return std::ranges::any_of(scored, [&](const ScoredMove& one) {
    return one.verdict.at_most > scored.front().verdict.at_least;
  });
}

}  // namespace

const Lease& PerfectPlayer::lease() {
  if (!lease_) {
    lease_.emplace(
        solver_.lease(root_, fresh_budget_(),
                      {.search = SearchMemory::half, .margins = !depth_, .follows_record = true}));
  }
  return *lease_;
}

Budget PerfectPlayer::proving_budget() {
  // A solve, if there is to be one, comes before the clock starts.
  lease();
  return fresh_budget_().share(has_guessed_ ? time_share_for_proofs_after_a_guess
                                            : time_share_for_proofs);
}

Budget PerfectPlayer::thinking_budget() {
  return has_table() ? Budget() : lease().timed(proving_budget(), {.depth = depth_});
}

Verdict PerfectPlayer::verdict(const State& state, const Budget& budget) {
  if (const auto result = game().result(state)) return Verdict::of(Outcome::of(*result, 0));
  const Verdict found =
      lease().oracle->evaluate(state, {.value_only = true, .depth = depth_}, budget);
  if (!found.value()) proved_all_ = false;
  return found;
}

std::vector<ScoredMove> PerfectPlayer::scored_moves(const State& state, const Budget& budget) {
  const Question question{.depth = depth_};
  const Budget timed = lease().timed(budget, question);
  Scoring scoring =
      score(game(), *lease().oracle, state, question, {.line = false, .moves = true}, timed);
  if (lease().margins) score_margins(game(), lease().play(), state, false, timed, scoring);
  if (!scoring.complete) proved_all_ = false;
  learn(state, scoring.verdict);
  return std::move(scoring.moves);
}

std::optional<std::size_t> PerfectPlayer::best_move(const State& state,
                                                    std::span<const Successor> moves,
                                                    Random& random) {
  if (!has_table() && !lease().margins) return std::nullopt;
  const BestPlay play = lease().play();
  const Budget budget = lease().timed(proving_budget().share(0.5));
  const Verdict found = play.verdict(state, {.value_only = true}, budget);
  learn(state, found);
  const auto best = choose_best(PlayedGame(game()), play, state, found, moves, random, budget);
  if (best) learn(moves[*best].next, Verdict::of(found.at_least).for_mover(moves[*best].turn));
  if (!best) proved_all_ = false;
  return best;
}

std::optional<NamedMove> PerfectPlayer::proved_move(const State& state, Random& random,
                                                    const Budget& whole) {
  if (has_table() || depth_) return std::nullopt;
  Oracle& oracle = *lease().oracle;
  // Past the end of a record, the search has yet to prove again what the record says.
  const bool has_record = lease().origin.record != nullptr;
  const Budget budget = has_record ? lease().timed(whole) : whole;
  const double seconds = std::exchange(has_searched_, true) || has_record ? later_search_seconds
                                                                          : first_search_seconds;
  Verdict found =
      oracle.evaluate(state, {}, whole.deadline ? budget.share(0.5) : budget.within(seconds));
  learn(state, found);
  // Where play can loop, only a distance makes sure that the win comes nearer.
  if (const Outcome least = known_[state].least;
      least.is_win() && least.distance() > search::max_horizon && game().can_loop() != false) {
    found = oracle.evaluate(state, {}, budget.share(0.5));
    learn(state, found);
  }
  if (!found.outcome()) proved_all_ = false;
  const Outcome aim = known_[state].least;
  if (aim < Outcome::draw()) return std::nullopt;

  // Finding the move costs no more than the proof did, so only --time cuts this short. To refute a
  // move may cost far more, so the moves take turns, each twice as long as the last. A record's
  // move needs no turn.
  const std::vector<NamedMove> moves = named_moves(game(), state);
  std::vector<std::size_t> open = shuffled_indices(moves.size(), random);
  std::optional<NamedMove> kept;
  for (const NamedMove& move : moves) {
    if (!has_record || kept) break;
    if (move_achieves(oracle, move.next, move.turn, aim, budget.turn(0)) == true) kept = move;
  }
  for (double turn = 0.01; !kept && !open.empty() && !budget.expired(); turn *= 2) {
    if (aim.is_draw()) kept = haven_move(game(), oracle, state, budget.within(30 * turn));
    std::erase_if(open, [&](std::size_t index) {
      if (kept) return false;
      const NamedMove& move = moves[index];
      const auto achieves = move_achieves(oracle, move.next, move.turn, aim, budget.within(turn));
      if (achieves == true) kept = move;
      return achieves == false;
    });
  }
  if (kept) narrow_after(*kept, {.least = aim});
  return kept;
}

std::vector<ScoredMove> PerfectPlayer::hint(const State& state) {
  const Budget budget = proving_budget();
  Random random(0);
  const std::optional<NamedMove> kept = proved_move(state, random, budget);
  std::vector<ScoredMove> moves = scored_moves(state, budget);
  if (!kept) return moves;
  const Value proved = known_[state].least.value();
  const auto own =
      std::ranges::find(moves, kept->name, [](const ScoredMove& one) { return one.move.name; });
  own->verdict.at_least = std::max(own->verdict.at_least, proved);
  if (moves.front().verdict.at_least < proved) std::rotate(moves.begin(), own, own + 1);
  return moves;
}

Player PerfectPlayer::trained(Player player, const Budget& budget) {
  Trainer& trainer = trainers_.try_emplace(player.effort, game(), root_, 1).first->second;
  if (!player.train_within(trainer, budget.share(0.5))) proved_all_ = false;
  return player;
}

std::optional<StrongChoice> PerfectPlayer::strong_choice(const State& state,
                                                         std::span<const std::size_t> allowed,
                                                         Random& random, const Budget& budget) {
  has_guessed_ = true;
  // Whoever asks for a shallow search wants a quick opponent.
  const int training =
      depth_ ? std::clamp(*depth_ * *depth_ / 2, 1, guesser_training) : guesser_training;
  const Player guesser = trained({Player::Kind::strong, training}, budget);
  if (!guesser.trained) return std::nullopt;
  const StrongChoice choice =
      guesser.trained->choose(state, guesser_thinking * training, random, budget, allowed);
  if (!choice.at_full_strength) proved_all_ = false;
  return choice;
}

std::optional<PerfectPlayer::Guess> PerfectPlayer::guess(const State& state,
                                                         const std::vector<ScoredMove>& hinted) {
  if (hinted.size() < 2 || !may_not_be_best(hinted)) return std::nullopt;
  std::vector<Successor> moves;
  game().successors(state, moves);
  Random random(0);
  const Budget budget = fresh_budget_().without(solver_.held_bytes());
  const auto choice = strong_choice(state, as_good_as_the_best(moves, hinted), random,
                                    budget.share(1 - time_share_for_proofs));
  if (!choice) return std::nullopt;
  return Guess{game().move_name(state, moves[choice->move].move), choice->points};
}

PerfectPlayer::Choice PerfectPlayer::choose(const Player& player, const State& state,
                                            Random& random) {
  std::vector<Successor> moves;
  game().successors(state, moves);
  const auto named = [&](std::size_t index) {
    const auto& [move, next, turn] = moves[index];
    return NamedMove{game().move_name(state, move), next, turn};
  };
  const bool is_perfect = player.kind == Player::Kind::perfect;
  const bool seeks_the_best = is_perfect && moves.size() > 1 && !random.chance(player.slip);
  if (seeks_the_best) lease();
  const Budget budget = fresh_budget_().without(solver_.held_bytes());
  if (!seeks_the_best) {
    const Player chooser = is_perfect || moves.size() == 1 ? Player() : trained(player, budget);
    const Player::Choice choice = chooser.choose_within(game(), state, moves, random, budget);
    if (!choice.at_full_strength) proved_all_ = false;
    return {named(choice.move)};
  }
  const Budget proving = proving_budget();
  if (const auto best = best_move(state, moves, random)) return {named(*best)};
  if (const auto kept = proved_move(state, random, proving)) return {*kept};
  const std::vector<ScoredMove> scored = scored_moves(state, proving);
  const std::vector<std::size_t> allowed = as_good_as_the_best(moves, scored);
  std::optional<StrongChoice> choice;
  if (allowed.size() > 1 && !scored.front().verdict.outcome())
    choice = strong_choice(state, allowed, random, budget);
  return {named(choice ? choice->move : random.pick(allowed)), may_not_be_best(scored)};
}

// What is proved ----------------------------------------------------------------------------------

void PerfectPlayer::follow(const State& from, const NamedMove& move) {
  narrow_after(move, {.most = known_[from].most});
}

void PerfectPlayer::learn(const State& state, const Verdict& verdict) {
  if (const auto outcome = verdict.outcome()) return narrow(state, {*outcome, *outcome});
  Bounds bounds;
  if (verdict.at_least == Value::draw) bounds.least = Outcome::draw();
  if (verdict.at_least == Value::win) bounds.least = slowest_win;
  if (verdict.at_most == Value::draw) bounds.most = Outcome::draw();
  if (verdict.at_most == Value::loss) bounds.most = Outcome::loss(slowest_win.distance());
  narrow(state, bounds);
}

void PerfectPlayer::narrow(const State& state, Bounds bounds) {
  Bounds& known = known_[state];
  known = {std::max(known.least, bounds.least), std::min(known.most, bounds.most)};
}

void PerfectPlayer::narrow_after(const NamedMove& move, Bounds worth) {
  const bool stays = move.turn == Turn::stays;
  Bounds next;
  if (worth.least.exists()) (stays ? next.least : next.most) = worth.least.after_move(move.turn);
  if (worth.most != Bounds().most)
    (stays ? next.most : next.least) = worth.most.after_move(move.turn);
  narrow(move.next, next);
}

}  // namespace solve
