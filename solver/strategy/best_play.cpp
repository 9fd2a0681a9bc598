#include "solver/strategy/best_play.hpp"

#include <set>

namespace solve {

Verdict BestPlay::verdict(const State& state, const Question& question,
                          const Budget& budget) const {
  Verdict verdict = oracle_->evaluate(state, question, budget);
  if (verdict.value()) verdict.margin = margin(state, *verdict.value(), budget);
  return verdict;
}

std::optional<int> BestPlay::plies(const State& state, const Verdict& verdict,
                                   const Budget& budget) const {
  if (verdict.margin.value_or(0) == 0) return verdict.distance;
  return margins_->plies(state, *verdict.margin, budget);
}

std::optional<bool> BestPlay::can_loop() const {
  return margins_ != nullptr && margins_->can_loop() ? margins_->can_loop() : game_.can_loop();
}

std::optional<bool> BestPlay::judge(const State& from, const Verdict& verdict, const State& next,
                                    Turn turn, bool hurries, const Budget& budget) const {
  if (!verdict.value()) return std::nullopt;
  if (margins_ == nullptr || verdict.value() == Value::draw) {
    if (!verdict.outcome() && verdict.value() == Value::loss) return true;
    return move_achieves(*oracle_, next, turn, verdict.outcome().value_or(slowest_win), budget);
  }
  if (!verdict.margin) return std::nullopt;
  const int margin = *verdict.margin;
  // If the turn passes, the opponent must fall short of one point more than -margin.
  const bool stays = turn == Turn::stays;
  const std::optional<bool> reached = margins_->reaches(next, stays ? margin : 1 - margin, budget);
  if (!reached) return std::nullopt;
  if (*reached != stays) return false;
  if (!hurries || margin < 0) return true;
  const std::optional<int> before = margins_->plies(from, margin, budget);
  const std::optional<int> after = margins_->plies(next, backed_up(margin, turn), budget);
  return before && after ? std::optional(*after < *before) : std::nullopt;
}

std::optional<bool> BestPlay::is_best(const State& from, const Verdict& verdict, const State& next,
                                      Turn turn, const Budget& budget) const {
  return judge(from, verdict, next, turn, can_loop() != false, budget);
}

// A bound on each move is enough to list the best, and far cheaper than each move's own distance.
BestMoves BestPlay::moves(const State& state, const Verdict& verdict, const Budget& budget) const {
  BestMoves moves;
  const auto is_proved = [&](std::optional<bool> answer) {
    moves.complete = moves.complete && answer;
    return answer == true;
  };
  const bool hurries = can_loop() == true;
  for (const auto& [name, next, turn] : named_moves(game_, state)) {
    ++moves.legal;
    if (verdict.value() == Value::win) {
      if (!is_proved(move_achieves(*oracle_, next, turn, slowest_win, budget))) continue;
      moves.winning.push_back(name);
    }
    if (is_proved(judge(state, verdict, next, turn, hurries, budget))) moves.best.push_back(name);
  }
  return moves;
}

std::optional<NamedMove> BestPlay::first_best(const State& state, const Verdict& verdict,
                                              bool hurries, const Budget& budget) const {
  for (NamedMove& move : named_moves(game_, state)) {
    const std::optional<bool> best = judge(state, verdict, move.next, move.turn, hurries, budget);
    if (!best) break;
    if (*best) return std::move(move);
  }
  return std::nullopt;
}

NamedMove BestPlay::move(const State& state, const Verdict& verdict, const Budget& budget) const {
  if (auto move = first_best(state, verdict, can_loop() != false, budget)) return std::move(*move);
  budget.check();
  throw ResourceError("the search cannot prove a best move in '" + game_.format(state) + "'");
}

Line BestPlay::line(const State& state, const Verdict& verdict, const Budget& budget) const {
  if (margins_ == nullptr || verdict.value() == Value::draw) {
    if (!verdict.outcome()) return {{}, false};
    return best_line(game_, *oracle_, state, *verdict.outcome(), budget);
  }
  // Hurrying costs a search dearly, so the winner does it only once play is known to loop.
  for (bool hurries = can_loop() == true;; hurries = true) {
    Line line;
    std::set<State> seen;
    Verdict now = verdict;
    for (State at = state; seen.insert(at).second || hurries;) {
      if (game_.result(at)) return line;
      std::optional<NamedMove> move = first_best(at, now, hurries, budget);
      if (!move) return {std::move(line.moves), false};
      at = move->next;
      // Values and margins cross a move in the same way in both directions.
      now = now.for_mover(move->turn);
      line.moves.push_back(std::move(*move));
    }
  }
}

}  // namespace solve
